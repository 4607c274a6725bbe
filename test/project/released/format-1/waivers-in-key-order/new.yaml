name: shop
$defs:
  money: { type: integer }
tools:
  quote:
    description: Quotes a price.
    schema:
      type: object
      properties: { limit: { $ref: "#/$defs/money" } }
      $defs: { weight: { type: number }, country: { type: string } }
    output_schema:
      type: object
      definitions: { tax: { type: integer }, fee: { type: integer } }
  ship:
    description: Ships an order.
    schema:
      type: object
      else: { required: [address], description: By post. }
      if: { required: [express] }
      then: { required: [phone], description: The courier calls first. }
accepted_changes:
  - { fingerprint: 85b9d198, reason: parameter-schema-rewritten at / }
  - { fingerprint: a0a100ed, reason: output-schema-rewritten at / }
  - { fingerprint: 5afbe38c, reason: parameter-description-changed at / }
