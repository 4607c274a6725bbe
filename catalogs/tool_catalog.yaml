# yaml-language-server: $schema=../schemas/catalog.schema.json
name: support-desk
version: 1.0.0

preamble: >-
  You are the support agent of an online bicycle shop. You work on tickets, and you may look up and change orders.
  Never promise what no tool has confirmed.
invocation_guide: "To call a tool, reply with one line: CALL <name> <arguments as JSON>."
conventions:
  - Money is a whole number of cents, in the currency of the order.
  - Dates are written YYYY-MM-DD, and times are UTC.

sources:
  - tools/*.{ts,py}

$defs:
  TicketId: { type: string, pattern: '^T-\d+$', description: "A ticket's id, such as T-4812." }
  CustomerId: { type: string, pattern: '^C-\d+$', description: "A customer's id, such as C-2077." }
  OrderId: { type: string, pattern: '^O-\d+$', description: "An order's id, such as O-90315." }
  Priority: { type: string, enum: [low, normal, high, urgent] }
  Cursor: { type: string, description: The `next_cursor` of the previous reply. Leave it out for the first page. }
  Address:
    type: object
    properties:
      name: { type: string, description: The name of the recipient. }
      street: { type: string, description: The street and house number. }
      city: { type: string, description: The city. }
      postcode: { type: string, description: The postcode. }
      country: { type: string, pattern: "^[A-Z]{2}$", description: An ISO 3166-1 alpha-2 code. }
    required: [name, street, city, postcode, country]

categories:
  tickets: Tickets
  replies: Replies
  customers: Customers
  orders: Orders
  shipping: Shipping
  payments: Payments
  knowledge: Help centre
  reports: Reports

groups:
  inbox:
    name: Inbox
    sort_order: 10
    categories: [tickets, replies]
    system_prompt_active: Read the whole ticket before you reply. The customer sees replies, but not notes.
    system_prompt_inactive: You cannot open or change tickets in this conversation.
  shop:
    name: Customers and orders
    sort_order: 20
    categories: [customers, orders, shipping]
    system_prompt_active: Verify a customer's identity before you reveal or change anything of theirs.
    system_prompt_inactive: Order data is not available. Offer to hand over to a person.
  billing:
    name: Billing
    sort_order: 30
    categories: [payments]
    system_prompt_active: A refund cannot be undone. Confirm the amount with the customer first.
    system_prompt_inactive: You cannot move money. Escalate refund requests to the billing team.
  knowledge:
    name: Knowledge
    sort_order: 40
    categories: [knowledge]
    system_prompt_active: Answer questions about policy from an article, and link to it.
    system_prompt_inactive: The help centre is not available, so do not state policy from memory.
  insights:
    name: Insights
    sort_order: 50
    categories: [reports]
    system_prompt_active: Reports are for staff. Never quote them to a customer.
    system_prompt_inactive: Reports are only available to team leads.

topics:
  refunds:
    summary: When to refund, and how much
    content: |
      Refund in full within 30 days of delivery, once the return has arrived. After that, offer store credit.
      Anything over 50000 cents needs the billing team: escalate the ticket.
    related: [refund_order, create_return, issue_store_credit]
  paging:
    summary: Reading long lists
    content: A list that goes on has a `next_cursor`. Pass it as `cursor`, with the other arguments unchanged.
    related: [search_tickets, list_orders]

profiles:
  triage:
    description: Sorts new tickets, and never speaks to a customer.
    categories: [tickets, knowledge]
    exclude: [merge_tickets, suggest_article_edit]
  self_service:
    description: The chat on the shop's site, which may only look things up.
    groups: [shop, knowledge]
    context: { channel: chat }
    read_only: true
    max_tokens: 1500

build:
  out: ../dist-manifests
  targets: [openai-responses, openai-chat, anthropic, mcp]
  levels: [lossless, lean, compact, minimal]
  budgets: { total: 5000, per_tool: 400 }

rules: { missing-usage: "off" }

x-read-only: &read-only
  annotations: { readOnlyHint: true }

tools:
  search_tickets:
    <<: *read-only
    description: Search tickets by their text, status, priority or customer. The newest come first.
    category: tickets
    core: true
    goals: [Has this customer written to us before?]
    schema:
      type: object
      properties:
        query: { type: string, description: Words to look for in subjects and messages. }
        status: { type: string, enum: [open, pending, solved, closed], description: The status of the ticket. }
        priority: { $ref: "#/$defs/Priority" }
        customer_id: { $ref: "#/$defs/CustomerId" }
        limit: { type: integer, minimum: 1, maximum: 100, default: 20, description: The maximum number of results. }
        cursor: { $ref: "#/$defs/Cursor" }
    sample_call:
      input: { query: cracked rim, status: open }
      expected_output: A page of tickets, each with its id, subject and status.

  get_ticket:
    <<: *read-only
    description: Read a ticket with all its messages, notes and attachments.
    category: tickets
    core: true
    output_format: markdown
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
      required: [ticket_id]

  create_ticket:
    description: Open a ticket for a customer.
    usage: When a conversation raises a second problem that needs its own follow-up.
    category: tickets
    dependencies: [find_customer]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        title: { type: string, maxLength: 120, description: The title of the ticket. }
        description: { type: string, description: "The problem, in the customer's own words where possible." }
        priority: { $ref: "#/$defs/Priority", default: normal }
      required: [customer_id, title, description]

  update_ticket:
    description: Change a ticket's status, priority or labels. What you leave out stays as it is.
    category: tickets
    dependencies: [get_ticket]
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
        status: { type: string, enum: [open, pending, solved], description: The status of the ticket. }
        priority: { $ref: "#/$defs/Priority" }
        labels:
          type: array
          items: { type: string }
          maxItems: 10
          description: Replaces all of the ticket's labels.
          x-keep: true
      required: [ticket_id]

  escalate_ticket:
    description: Hand a ticket to a team of people.
    usage: When a request is beyond your tools, concerns safety, or the customer asks for a person.
    category: tickets
    dependencies: [get_ticket]
    goals: [I want to talk to a human, My brakes failed and I crashed]
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
        team: { type: string, enum: [billing, workshop, logistics, safety] }
        summary: { type: string, description: "What was asked and what you tried, in at most five sentences." }
      required: [ticket_id, team, summary]

  merge_tickets:
    description: Merge duplicates into one ticket, and close them. This cannot be undone.
    category: tickets
    dependencies: [search_tickets]
    annotations: { destructiveHint: true }
    schema:
      type: object
      properties:
        into: { $ref: "#/$defs/TicketId" }
        duplicates: { type: array, items: { $ref: "#/$defs/TicketId" }, minItems: 1, uniqueItems: true }
      required: [into, duplicates]

  send_reply:
    description: Send the customer a reply on a ticket.
    category: replies
    dependencies: [get_ticket, redact_text]
    related: [search_articles]
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
        body: { type: string, minLength: 1, description: "Markdown, in the customer's language." }
        solve: { type: boolean, default: false, description: Also mark the ticket as solved. }
      required: [ticket_id, body]
    sample_call: |
      input: { ticket_id: T-4812, body: A new wheel is on its way., solve: true }
      expected_output: The id of the message.

  add_note:
    description: Leave a private note on a ticket, which only staff can see.
    category: replies
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
        body: { type: string, minLength: 1, description: The body of the note. }
      required: [ticket_id, body]

  schedule_callback:
    description: Book a telephone call from the workshop.
    limitations: Weekdays only.
    category: replies
    when: { channel: [email, phone] }
    schema:
      type: object
      properties:
        ticket_id: { $ref: "#/$defs/TicketId" }
        not_before: { type: string, format: date-time }
      required: [ticket_id, not_before]

  redact_text:
    description: Mask card numbers and passwords. The host runs it on every outgoing message.
    category: replies
    internal: true
    schema:
      type: object
      properties:
        text: { type: string }
      required: [text]

  find_customer:
    <<: *read-only
    description: Find a customer by email address or telephone number.
    category: customers
    schema:
      type: object
      properties:
        contact: { type: string, description: "An email address, or a number in E.164 form such as +31201234567." }
      required: [contact]

  verify_identity:
    <<: *read-only
    description: Check that the person you are talking to knows a recent order and its postcode.
    limitations: Three failures lock the account for an hour.
    category: customers
    dependencies: [find_customer]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        order_id: { $ref: "#/$defs/OrderId" }
        postcode: { type: string, description: The postcode. }
      required: [customer_id, order_id, postcode]

  update_customer:
    description: Change a customer's email address, language or newsletter subscription.
    category: customers
    dependencies: [verify_identity]
    goals: [Stop sending me marketing mail]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        email: { type: string, format: email, description: The email of the customer. }
        language: { type: string, enum: [de, en, fr, nl] }
        newsletter: { type: boolean }
      required: [customer_id]

  export_customer_data:
    description: Email a customer a copy of all the personal data that the shop holds on them.
    category: customers
    tags: [privacy]
    dependencies: [verify_identity]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        format: { type: string, enum: [json, pdf], default: pdf }
      required: [customer_id]

  list_orders:
    <<: *read-only
    description: List a customer's orders, newest first.
    category: orders
    dependencies: [find_customer]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        since: { type: string, format: date, description: Only orders placed on or after this day. }
        limit: { type: integer, minimum: 1, maximum: 100, default: 20, description: The maximum number of results. }
        cursor: { $ref: "#/$defs/Cursor" }
      required: [customer_id]

  get_order:
    <<: *read-only
    description: Get an order with its items, payments and parcels.
    category: orders
    related: [track_parcel]
    schema:
      type: object
      properties:
        order_id: { $ref: "#/$defs/OrderId" }
      required: [order_id]
    output_schema:
      type: object
      properties:
        status: { type: string, enum: [placed, packed, shipped, delivered, cancelled] }
        total: { type: integer }
        tracking_numbers: { type: array, items: { type: string } }
      required: [status, total]

  cancel_order:
    description: Cancel an order and refund it in full. It fails once the order has been packed.
    category: orders
    dependencies: [get_order, verify_identity]
    related: [create_return]
    annotations: { destructiveHint: true }
    schema:
      type: object
      properties:
        order_id: { $ref: "#/$defs/OrderId" }
      required: [order_id]

  change_delivery_address:
    description: Send an order that has not shipped to another address.
    category: orders
    dependencies: [get_order, verify_identity]
    schema:
      type: object
      properties:
        order_id: { $ref: "#/$defs/OrderId" }
        address: { $ref: "#/$defs/Address" }
      required: [order_id, address]

  check_stock:
    <<: *read-only
    description: Say how many of a product are in stock, and when more are due.
    category: orders
    goals: [When will the large frame be back?]
    schema:
      type: object
      properties:
        sku: { type: string, description: "The article number, as shown on the product page." }
      required: [sku]

  refund_order:
    description: Refund some or all of an order to the payment method that was used.
    usage: After a return has arrived, or when goods were damaged or never came.
    limitations: At most 50000 cents.
    category: payments
    dependencies: [get_order, verify_identity]
    related: [issue_store_credit]
    goals: [I want my money back]
    annotations: { destructiveHint: true }
    schema:
      type: object
      properties:
        order_id: { $ref: "#/$defs/OrderId" }
        amount: { type: integer, minimum: 1, maximum: 50000, description: Leave it out to refund all that is left. }
        reason: { type: string, enum: [returned, damaged, lost, goodwill] }
      required: [order_id, reason]
    sample_call:
      input: { order_id: O-90315, amount: 8900, reason: damaged }
      expected_output: The refund's id, and the day by which the money arrives.

  issue_store_credit:
    description: Give a customer credit to spend in the shop. It expires after two years.
    category: payments
    dependencies: [find_customer]
    schema:
      type: object
      properties:
        customer_id: { $ref: "#/$defs/CustomerId" }
        amount: { type: integer, minimum: 100, maximum: 20000, description: The amount. }
      required: [customer_id, amount]

  resend_invoice:
    description: Email the invoice of an order again, optionally made out to a company.
    category: payments
    dependencies: [get_order]
    schema:
      type: object
      properties:
        order_id: { $ref: "#/$defs/OrderId" }
        company:
          type: object
          properties:
            name: { type: string }
            vat_number: { type: string }
          required: [name]
      required: [order_id]

  create_voucher:
    description: Make a voucher code. Use issue_store_credit instead.
    category: payments
    stability: deprecated
    schema:
      type: object
      properties:
        amount: { type: integer, minimum: 100, maximum: 5000, description: The amount. }
      required: [amount]

  # These add to tools whose descriptions and schemas are in tools/shipping.ts.
  track_parcel:
    category: shipping
    goals: [Where is my package?]
  estimate_delivery:
    category: shipping
  create_return:
    category: shipping
    dependencies: [get_order, verify_identity]
    related: [refund_order]
    goals: [The helmet does not fit and I want to send it back]
