invalid-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { type: string, pattern: "^(O-" }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { type: string, pattern: "^O-" }

unresolved-ref:
  wrong: |
    $defs:
      OrderId: { type: string }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "#/$defs/Id" }
  right: |
    $defs:
      OrderId: { type: string }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "#/$defs/OrderId" }

remote-ref:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "https://example.com/order-id.json" }
  right: |
    $defs:
      OrderId: { type: string }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "#/$defs/OrderId" }

ref-loop:
  wrong: |
    $defs:
      OrderId: { $ref: "#/$defs/OrderId" }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "#/$defs/OrderId" }
  right: |
    $defs:
      OrderId: { type: string }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { $ref: "#/$defs/OrderId" }

unsupported-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          $schema: http://json-schema.org/draft-03/schema#
          type: object
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          $schema: http://json-schema.org/draft-07/schema#
          type: object

missing-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

shorthand-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          id: { type: string }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { type: string }
          required: [id]

repaired-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { type: str }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            id: { type: string }

ignored-ref-sibling:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          $schema: http://json-schema.org/draft-07/schema#
          type: object
          properties:
            id: { $ref: "#/definitions/Id", maxLength: 8 }
          definitions:
            Id: { type: string }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          $schema: http://json-schema.org/draft-07/schema#
          type: object
          properties:
            id: { allOf: [{ $ref: "#/definitions/Id" }], maxLength: 8 }
          definitions:
            Id: { type: string }

broken-definition:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          $defs:
            Item: { $ref: "#/$defs/Gone" }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
