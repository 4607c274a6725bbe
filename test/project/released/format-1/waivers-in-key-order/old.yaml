name: shop
$defs:
  money: { type: integer }
tools:
  quote:
    description: Quotes a price.
    schema: { type: object, properties: { limit: { $ref: "#/$defs/money" } } }
    output_schema: { type: object }
  ship:
    description: Ships an order.
    schema:
      type: object
      if: { required: [express] }
      then: { required: [phone] }
      else: { required: [address] }
