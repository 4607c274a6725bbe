stale-output:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  wrong:
    run: toolreg build --check
  right:
    run: |
      toolreg build
      toolreg build --check

corrupt-output:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  wrong:
    dist-manifests/gpt_tools_manifest.json: |
      { "format_version": 1, "name": "tool_cat
    run: toolreg build
  right:
    run: toolreg build

foreign-output:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  billing.yaml: |
    tools:
      refund_order:
        description: Refund an order.
        schema: { type: object }
  wrong:
    run: |
      toolreg build
      toolreg build billing.yaml
  right:
    run: |
      toolreg build
      toolreg build billing.yaml --out billing

no-baseline:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  wrong:
    run: CI=true toolreg build
  right:
    run: |
      toolreg build
      CI=true toolreg build

prompt-trimmed:
  run: toolreg build
  wrong: |
    profiles:
      small: { max_tokens: 10 }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  right: |
    profiles:
      small: { max_tokens: 1000 }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

renamed-file:
  run: toolreg build
  wrong: |
    profiles:
      shop/eu: { tools: [get_order] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  right: |
    profiles:
      shop-eu: { tools: [get_order] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
