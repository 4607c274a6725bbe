invalid-openapi:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 9.0.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.

repaired-openapi:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
        /refunds:
          get:
            operationId: listOrders
            summary: List the refunds.
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
        /refunds:
          get:
            operationId: listRefunds
            summary: List the refunds.

skipped-operation:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
        /refunds:
          get:
            operationId: listRefunds
            summary: List the refunds.
            parameters:
              - $ref: "#/components/parameters/Gone"
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
        /refunds:
          get:
            operationId: listRefunds
            summary: List the refunds.
            parameters:
              - { name: state, in: query, schema: { type: string } }

renamed-argument:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders/{id}:
          get:
            operationId: getOrder
            summary: Get an order.
            parameters:
              - { name: id, in: path, required: true, schema: { type: string } }
              - { name: id, in: query, schema: { type: string } }
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders/{id}:
          get:
            operationId: getOrder
            summary: Get an order.
            parameters:
              - { name: id, in: path, required: true, schema: { type: string } }
              - { name: item_id, in: query, schema: { type: string } }

omitted-parameter:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
            parameters:
              - { name: Authorization, in: header, schema: { type: string } }
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
            security: [{ token: [] }]
      components:
        securitySchemes:
          token: { type: http, scheme: bearer }

omitted-webhooks:
  run: toolreg validate openapi.yaml
  wrong:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
      webhooks:
        orderPaid:
          post: { summary: An order was paid. }
  right:
    openapi.yaml: |
      openapi: 3.1.0
      info: { title: Shop, version: "1" }
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the orders.
