name: shop
tools:
  ship:
    description: Ships an order.
    schema:
      type: object
      properties:
        speed: { description: How fast., enum: [slow], type: string }
        from: { $ref: "#/$defs/address" }
        to: { $ref: "#/$defs/address" }
        note: { anyOf: [{ type: string, maxLength: 40 }, { type: "null" }] }
      $defs:
        address: { type: object, properties: { zip: { type: string, maxLength: 5 } } }
  weigh:
    description: Puts a parcel on the scales.
    schema: { type: object, properties: {} }
accepted_changes:
  - { fingerprint: 309b4cc6, reason: tool-removed at / }
  - { fingerprint: 540af651, reason: parameter-enum-narrowed at /speed }
  - { fingerprint: e5f5a235, reason: parameter-constraint-tightened at /from/zip }
  - { fingerprint: db32423b, reason: parameter-constraint-tightened at /to/zip }
  - { fingerprint: 6333d400, reason: parameter-constraint-tightened at /note }
  - { fingerprint: 9d64e532, reason: tool-no-longer-read-only at /annotations/readOnlyHint }
  - { fingerprint: bc2e1d7a, reason: tool-added at / }
