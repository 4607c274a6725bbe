invalid-goal:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  run: toolreg eval goals.jsonl --from .
  wrong:
    goals.jsonl: |
      { "question": "Where is my order?", "tools": ["get_order"] }
  right:
    goals.jsonl: |
      { "goal": "Where is my order?", "tools": ["get_order"] }

unlabelled-goal:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  run: toolreg eval goals.jsonl --from .
  wrong:
    goals.jsonl: |
      { "goal": "Where is my order?", "tools": ["get_order"] }
      { "goal": "Sing a song", "tools": [] }
  right:
    goals.jsonl: |
      { "goal": "Where is my order?", "tools": ["get_order"] }
      { "goal": "Sing a song", "any_of": [] }

unknown-goal-tool:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  run: toolreg eval goals.jsonl --from .
  wrong:
    goals.jsonl: |
      { "goal": "Where is my order?", "tools": ["find_order"] }
  right:
    goals.jsonl: |
      { "goal": "Where is my order?", "tools": ["get_order"] }

goal-in-history:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  goals.jsonl: |
    { "goal": "Where is my order?", "tools": ["get_order"] }
  run: toolreg eval goals.jsonl --from . --history history.jsonl
  wrong:
    history.jsonl: |
      { "goal": "Where is my order?", "tools": ["get_order"] }
  right:
    history.jsonl: |
      { "goal": "Has it shipped?", "tools": ["get_order"] }

skipped-history:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  goals.jsonl: |
    { "goal": "Where is my order?", "tools": ["get_order"] }
  run: toolreg eval goals.jsonl --from . --history history.jsonl
  wrong:
    history.jsonl: |
      { "goal": "Has it shipped?", "tools": ["get_order"] }
      { "goal": "Where is
  right:
    history.jsonl: |
      { "goal": "Has it shipped?", "tools": ["get_order"] }

no-goals:
  server.py: |
    from mcp.server.fastmcp import FastMCP

    mcp = FastMCP("shop")

    def report(): ...

    for number in range(50):
        mcp.add_tool(report, name=f"report_{number}", description=f"Run report {number}.")
  run: toolreg select report --from .
  wrong: |
    sources: [server.py]
  right: |
    sources: [server.py]
    tools:
      report_1:
        goals: [How much did we sell today?]

unused-goals:
  tool_catalog.yaml: |
    sources: [tool_catalog.goals.yaml]
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  wrong:
    tool_catalog.goals.yaml: |
      model_written_goals:
        find_order:
          model: gpt-5-mini
          digest: 5d0c1f7a92be
          goals: [Where is my parcel?]
  right:
    tool_catalog.goals.yaml: |
      model_written_goals:
        get_order:
          model: gpt-5-mini
          digest: 5d0c1f7a92be
          goals: [Where is my parcel?]

stale-eval:
  tool_catalog.yaml: |
    name: shop
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  run: toolreg report --eval results.json
  wrong:
    results.json: |
      {
        "model": "gpt-5-mini", "cases": 1,
        "manifest_digest": "sha256:5d0c1f7a92be3805ed50ab3b4e9820457498af8925fef1f5b898dcc75d374734",
        "levels": [{
          "level": "none", "mode": "all", "answered": 1, "failed": 0, "tokens": 60, "lost": [], "misses": [],
          "right_tool": 1, "valid_arguments": 1, "right_call": 1, "right_call_interval": [0.21, 1]
        }]
      }
  right:
    results.json: |
      {
        "model": "gpt-5-mini", "cases": 1,
        "manifest_digest": "sha256:a4d6a489d7d33805ed50ab3b4e9820457498af8925fef1f5b898dcc75d374734",
        "levels": [{
          "level": "none", "mode": "all", "answered": 1, "failed": 0, "tokens": 60, "lost": [], "misses": [],
          "right_tool": 1, "valid_arguments": 1, "right_call": 1, "right_call_interval": [0.21, 1]
        }]
      }
