unreadable-file:
  wrong:
    tool_catalog.yaml: |
      tools:
        get_order:
          description: Get an order from the café.
          schema: { type: object }
    encoding: latin1
  right:
    tool_catalog.yaml: |
      tools:
        get_order:
          description: Get an order from the café.
          schema: { type: object }
    encoding: utf-8

syntax-error:
  wrong: |
    tools:
      get_order:
        description: Get an order: its items and payments.
        schema: { type: object }
  right: |
    tools:
      get_order:
        description: "Get an order: its items and payments."
        schema: { type: object }

empty-file:
  wrong: |
    # The tools go here.
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

duplicate-key:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        tags: [orders]
        tags: [shop]
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        tags: [orders, shop]

limit-exceeded:
  wrong: |
    metadata:
      a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
      b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
      c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
      d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
      e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
      f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]
      g: &g [*f, *f, *f, *f, *f, *f, *f, *f, *f, *f]
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  right: |
    metadata:
      a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
      b: [*a, *a]
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

altered-number:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            shop: { const: 1873465019283746501 }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            shop: { const: "1873465019283746501" }

smart-quotes:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            state: { enum: [“open”, “paid”] }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            state: { enum: ["open", "paid"] }

text-cut-short:
  wrong: |
    tools:
      get_order:
        description: Get an order such as #123 by its number.
        schema: { type: object }
  right: |
    tools:
      get_order:
        description: "Get an order such as #123 by its number."
        schema: { type: object }
