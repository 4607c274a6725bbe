name: shop
tools:
  ship:
    description: Ships an order.
    annotations: { readOnlyHint: true }
    schema:
      type: object
      properties:
        speed: { description: How fast., enum: [slow, fast], type: string }
        from: { $ref: "#/$defs/address" }
        to: { $ref: "#/$defs/address" }
        note: { anyOf: [{ type: string, maxLength: 80 }, { type: "null" }] }
      $defs:
        address: { type: object, properties: { zip: { type: string, maxLength: 10 } } }
  cancel:
    description: Cancels an order.
    schema: { type: object, properties: {} }
