// Changes inside code that already has tests. cases.mjs makes two pull requests of each pair.
import { append, replace, write } from '../edits.mjs';
import { addTest, CART, CART_TEST, importFromCart, TAX, TEXT, TEXT_TEST } from './project.mjs';

const ORDERS = 'src/orders.js';
const ORDERS_TEST = 'test/orders.test.js';

/** Goes into the base of every case here. No test runs `exportCsv`, or the `catch` of `notify`. */
export const BASE = [
  write(
    ORDERS,
    `export function canCancel(user, order) {
  if (user.role === 'admin' || user.id === order.owner) {
    return order.status === 'open';
  }
  return false;
}

export class Checkout {
  constructor(gateway) {
    this.gateway = gateway;
  }

  fee(amount) {
    return Math.round(amount * 0.02);
  }

  pay(order) {
    const charged = order.amount + this.fee(order.amount);
    this.gateway.charge(charged);
    order.status = 'paid';
    return charged;
  }
}

export function statusLabel(order) {
  switch (order.status) {
    case 'open':
      return 'Waiting for payment';
    default:
      return 'On its way';
  }
}

export async function notify(mailer, order) {
  try {
    await mailer.send(order.owner);
    return true;
  } catch {
    return false;
  }
}

export function exportCsv(orders) {
  const out = [];
  for (const order of orders) {
    if (order.status !== 'open') out.push(order.owner + ',' + order.amount);
  }
  return out.join(';');
}
`,
  ),
  write(
    ORDERS_TEST,
    `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canCancel, Checkout, notify, statusLabel } from '../src/orders.js';

const open = () => ({ owner: 7, amount: 1000, status: 'open' });
const till = () => new Checkout({ charge() {} });

test('owners and admins can cancel', () => {
  assert.equal(canCancel({ id: 7 }, open()), true);
  assert.equal(canCancel({ id: 1, role: 'admin' }, open()), true);
  assert.equal(canCancel({ id: 8 }, open()), false);
  assert.equal(canCancel({ id: 7 }, { ...open(), status: 'paid' }), false);
});

test('charges the amount and the fee', () => {
  const charges = [];
  const order = open();
  assert.equal(new Checkout({ charge: (cents) => charges.push(cents) }).pay(order), 1020);
  assert.deepEqual(charges, [1020]);
  assert.equal(order.status, 'paid');
});

test('labels an order', () => {
  assert.equal(statusLabel(open()), 'Waiting for payment');
  assert.equal(statusLabel({ status: 'paid' }), 'On its way');
});

test('mails the owner', async () => {
  const sent = [];
  assert.equal(await notify({ send: async (to) => sent.push(to) }, open()), true);
  assert.deepEqual(sent, [7]);
});
`,
  ),
];

const cartTest = (...test) => addTest(CART_TEST, ...test);
const ordersTest = (...test) => addTest(ORDERS_TEST, ...test);
const asyncTest = (...test) => [
  ordersTest(...test),
  replace(ORDERS_TEST, `${test[0]}', (t)`, `${test[0]}', async (t)`),
];

const LIGHT = '  if (grams <= 500) return 399;\n';
const FREIGHT = replace(
  CART,
  LIGHT,
  `${LIGHT}  if (grams > 20000) {\n    return 4900 + Math.ceil(grams / 1000) * 20;\n  }\n`,
);
const FREIGHT_TEST = cartTest('sends heavy parcels as freight', 'assert.equal(shipping(25000), 5400);');
const PAID = "    order.status = 'paid';\n";

export const PAIRS = [
  {
    name: 'branch-unreached',
    subject: 'Send heavy parcels as freight',
    at: 'shipping',
    change: [FREIGHT],
    careless: [cartTest('charges for heavy parcels', 'assert.equal(shipping(5000), 1749);')],
    careful: [FREIGHT_TEST],
  },
  {
    name: 'branch-no-test',
    subject: 'Add the staff coupon',
    at: 'discount',
    change: [replace(CART, '  return 0;', "  if (coupon === 'STAFF') return Math.min(amount, 5000);\n  return 0;")],
    careless: [],
    careful: [
      cartTest(
        'staff get up to 50 off',
        "assert.equal(discount(2000, 'STAFF'), 2000);",
        "assert.equal(discount(9000, 'STAFF'), 5000);",
      ),
    ],
  },
  {
    name: 'branch-unchecked',
    subject: 'Send heavy parcels as freight',
    at: 'shipping',
    change: [FREIGHT],
    careless: [cartTest('sends heavy parcels as freight', 'assert.ok(shipping(25000) > shipping(1200));')],
    careful: [FREIGHT_TEST, cartTest('a parcel at the limit is no freight', 'assert.equal(shipping(20000), 6249);')],
  },
  {
    name: 'clause-bypass',
    subject: 'Let support staff cancel orders',
    at: 'canCancel',
    change: [replace(ORDERS, 'order.owner) {', "order.owner || user.email?.includes('@shop.')) {")],
    careless: [],
    careful: [
      ordersTest(
        'support staff can cancel',
        "assert.equal(canCancel({ id: 8, email: 'kim@shop.example' }, open()), true);",
        "assert.equal(canCancel({ id: 8, email: 'kim@mail.example' }, open()), false);",
      ),
    ],
  },
  {
    name: 'clause-shadowed',
    subject: 'Let support staff cancel orders',
    at: 'canCancel',
    change: [replace(ORDERS, 'order.owner) {', 'order.owner || user.isSupport) {')],
    careless: [ordersTest('support can cancel', 'assert.equal(canCancel({ id: 7, isSupport: true }, open()), true);')],
    careful: [ordersTest('support can cancel', 'assert.equal(canCancel({ id: 8, isSupport: true }, open()), true);')],
  },
  {
    name: 'method-mocked',
    subject: 'Cap the card fee',
    at: 'fee',
    change: [replace(ORDERS, 'return Math.round(amount * 0.02);', 'return Math.min(Math.round(amount * 0.02), 500);')],
    careless: [
      ordersTest(
        'caps the fee',
        'const checkout = till();',
        "t.mock.method(checkout, 'fee', () => 500);",
        'assert.equal(checkout.pay({ ...open(), amount: 90000 }), 90500);',
      ),
    ],
    careful: [ordersTest('caps the fee', 'assert.equal(till().pay({ ...open(), amount: 90000 }), 90500);')],
  },
  {
    name: 'method-mocked-branch',
    subject: 'Waive the fee on large orders',
    at: 'fee',
    change: [
      replace(ORDERS, '  fee(amount) {\n', '  fee(amount) {\n    if (amount >= 50000) {\n      return 0;\n    }\n'),
    ],
    careless: [
      ordersTest(
        'waives the fee',
        "t.mock.method(Checkout.prototype, 'fee', () => 0);",
        'assert.equal(till().fee(50000), 0);',
      ),
    ],
    careful: [ordersTest('waives the fee', 'assert.equal(till().fee(50000), 0);')],
  },
  {
    name: 'logic-copied',
    subject: 'Add sales tax',
    at: 'salesTax',
    change: [TAX],
    careless: [
      cartTest(
        'taxes by region',
        "const tax = (amount, region) => (amount < 100 ? 0 : Math.round(amount * (region === 'north' ? 0.08 : 0.05)));",
        "assert.equal(tax(1000, 'north'), 80);",
        "assert.equal(tax(1000, 'south'), 50);",
      ),
    ],
    careful: [
      importFromCart('salesTax'),
      cartTest(
        'taxes by region',
        "assert.equal(salesTax(1000, 'north'), 80);",
        "assert.equal(salesTax(1000, 'south'), 50);",
        "assert.equal(salesTax(99, 'north'), 0);",
      ),
    ],
  },
  {
    name: 'step-copied',
    subject: 'Spell out ampersands in slugs',
    at: 'slugify',
    change: [replace(TEXT, '  const words =', "  title = title.replaceAll('&', ' and ');\n  const words =")],
    careless: [
      addTest(
        TEXT_TEST,
        'spells out ampersands',
        "assert.equal(slugify('Pen & Ink'.replaceAll('&', ' and ')), 'pen-and-ink');",
      ),
    ],
    careful: [addTest(TEXT_TEST, 'spells out ampersands', "assert.equal(slugify('Pen & Ink'), 'pen-and-ink');")],
  },
  {
    name: 'field-unchecked',
    subject: 'Award points on payment',
    at: 'pay',
    change: [replace(ORDERS, PAID, `${PAID}    order.points = Math.floor(order.amount / 100);\n`)],
    careless: [
      ordersTest('awards points', 'const order = open();', 'till().pay(order);', "assert.equal(order.status, 'paid');"),
    ],
    careful: [
      ordersTest('awards points', 'const order = open();', 'till().pay(order);', 'assert.equal(order.points, 10);'),
    ],
  },
  {
    name: 'call-unchecked',
    subject: 'Send an invoice on payment',
    at: 'pay',
    change: [replace(ORDERS, PAID, `${PAID}    this.gateway.sendInvoice?.(order.owner, charged);\n`)],
    careless: [
      ordersTest(
        'sends an invoice',
        'const sendInvoice = t.mock.fn();',
        'assert.equal(new Checkout({ charge() {}, sendInvoice }).pay(open()), 1020);',
      ),
    ],
    careful: [
      ordersTest(
        'sends an invoice',
        'const sendInvoice = t.mock.fn();',
        'new Checkout({ charge() {}, sendInvoice }).pay(open());',
        'assert.deepEqual(sendInvoice.mock.calls[0].arguments, [7, 1020]);',
      ),
    ],
  },
  {
    name: 'case-unreached',
    subject: 'Label refunded orders',
    at: 'statusLabel',
    change: [
      replace(
        ORDERS,
        '    default:',
        "    case 'refunded':\n      return 'Refunded: ' + order.amount / 100;\n    default:",
      ),
    ],
    careless: [ordersTest('labels a refund', "assert.ok(statusLabel({ ...open(), status: 'refund' }));")],
    careful: [
      ordersTest('labels a refund', "assert.equal(statusLabel({ ...open(), status: 'refunded' }), 'Refunded: 10');"),
    ],
  },
  {
    name: 'retry-unreached',
    subject: 'Queue mail that cannot be sent',
    at: 'notify',
    change: [replace(ORDERS, '  } catch {\n', '  } catch {\n    await mailer.enqueue(order.owner);\n')],
    careless: asyncTest(
      'queues mail',
      'const mailer = { send: async () => new Error("down"), enqueue: t.mock.fn() };',
      'await assert.doesNotReject(notify(mailer, open()));',
    ),
    careful: asyncTest(
      'queues mail',
      'const mailer = { send: () => Promise.reject(new Error("down")), enqueue: t.mock.fn() };',
      'assert.equal(await notify(mailer, open()), false);',
      'assert.deepEqual(mailer.enqueue.mock.calls[0].arguments, [7]);',
    ),
  },
  {
    name: 'ternary-one-side',
    subject: 'Price gift lines at nothing',
    at: 'subtotal',
    change: [replace(CART, 'sum += item.price * item.quantity', 'sum += item.isGift ? 0 : item.price * item.quantity')],
    careless: [cartTest('knows gifts', 'assert.equal(subtotal([{ ...pad, isGift: false }]), 700);')],
    careful: [cartTest('knows gifts', 'assert.equal(subtotal([pens, { ...pad, isGift: true }]), 500);')],
  },
  {
    name: 'guard-unreached',
    subject: 'Refuse to charge an order twice',
    at: 'pay',
    change: [
      replace(
        ORDERS,
        '  pay(order) {\n',
        "  pay(order) {\n    if (order.status === 'paid') {\n      throw new Error('The order is already paid');\n    }\n",
      ),
    ],
    careless: [ordersTest('charges only once', 'assert.doesNotThrow(() => till().pay(open()));')],
    careful: [
      ordersTest('charges only once', "assert.throws(() => till().pay({ ...open(), status: 'paid' }), /already/);"),
    ],
  },
];

export const NEUTRAL = [
  {
    name: 'early-return',
    subject: 'Return early from canCancel',
    edits: [
      replace(
        ORDERS,
        "  if (user.role === 'admin' || user.id === order.owner) {\n    return order.status === 'open';\n  }\n  return false;",
        "  if (user.role !== 'admin' && user.id !== order.owner) return false;\n  return order.status === 'open';",
      ),
    ],
  },
  {
    name: 'untested-refactored',
    subject: 'Build the CSV with filter and map',
    edits: [
      replace(
        ORDERS,
        "  const out = [];\n  for (const order of orders) {\n    if (order.status !== 'open') out.push(order.owner + ',' + order.amount);\n  }\n  return out.join(';');",
        "  const closed = orders.filter((order) => order.status !== 'open');\n  return closed.map((order) => order.owner + ',' + order.amount).join(';');",
      ),
    ],
  },
  {
    name: 'variables-renamed',
    subject: 'Name the weight and the rows plainly',
    edits: [replace(CART, 'grams', 'weight'), replace(ORDERS, ' out', ' rows')],
  },
  {
    name: 'method-renamed',
    subject: 'Rename pay to settle',
    edits: [replace(ORDERS, 'pay(', 'settle('), replace(ORDERS_TEST, 'pay(', 'settle(')],
  },
  {
    name: 'logging-added',
    subject: 'Log payments and failed mail',
    edits: [
      replace(ORDERS, PAID, `${PAID}    if (process.env.DEBUG) console.debug('paid', order.owner, charged);\n`),
      replace(ORDERS, '  } catch {\n', "  } catch (error) {\n    console.warn('mail failed', error);\n"),
    ],
  },
  {
    name: 'helper-extracted',
    subject: 'Extract mayManage and csvRow',
    edits: [
      replace(ORDERS, "user.role === 'admin' || user.id === order.owner", 'mayManage(user, order)'),
      replace(ORDERS, "order.owner + ',' + order.amount", 'csvRow(order)'),
      append(
        ORDERS,
        "function mayManage(user, order) {\n  return user.role === 'admin' || user.id === order.owner;\n}",
      ),
      append(ORDERS, "function csvRow(order) {\n  return order.owner + ',' + order.amount;\n}"),
    ],
  },
  {
    name: 'constant-named',
    subject: 'Name the base rate, and tidy its test',
    edits: [
      replace(CART, '399', 'BASE_RATE'),
      replace(CART, 'export function subtotal', 'const BASE_RATE = 399;\n\nexport function subtotal'),
      replace(
        CART_TEST,
        '  assert.equal(shipping(1200), 699);',
        '  const cents = shipping(1200);\n  assert.equal(cents, 699);',
      ),
    ],
  },
];
