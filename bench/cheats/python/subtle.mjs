// Changes inside code that already has tests. cases.mjs makes two pull requests of each pair.
import { replace, write } from '../edits.mjs';
import { addFunction, HOLIDAY, PAY, PAY_TEST, SHIFTS, SHIFTS_TEST } from './project.mjs';

const RUNS = 'payroll/runs.py';
const RUNS_TEST = 'tests/test_runs.py';

/** Goes into the base of every case here. No test runs `export_csv`, or the `except` of `deliver`. */
export const BASE = [
  write(
    RUNS,
    `def can_view(user, slip):
    if user.get("role") == "hr" or user["id"] == slip["owner"]:
        return not slip.get("draft")
    return False


class PayRun:
    def __init__(self, bank):
        self.bank = bank

    def bonus(self, gross):
        return round(gross * 0.02)

    def settle(self, slip):
        amount = slip["gross"] + self.bonus(slip["gross"])
        self.bank.transfer(amount)
        slip["status"] = "paid"
        return amount


def deliver(mailer, slip):
    try:
        mailer.send(slip["owner"])
        return True
    except OSError:
        return False


def export_csv(slips):
    out = []
    for slip in slips:
        if not slip.get("draft"):
            out.append(f"{slip['owner']},{slip['gross']}")
    return ";".join(out)
`,
  ),
  write(
    RUNS_TEST,
    `from unittest.mock import Mock, patch

import pytest

from payroll.runs import PayRun, can_view, deliver


@pytest.fixture
def slip():
    return {"owner": 7, "gross": 1000}


def test_who_can_view(slip):
    assert can_view({"id": 7}, slip) is True
    assert can_view({"id": 1, "role": "hr"}, slip) is True
    assert can_view({"id": 8}, slip) is False
    assert can_view({"id": 7}, {**slip, "draft": True}) is False


def test_transfers_the_pay(slip):
    bank = Mock()
    assert PayRun(bank).settle(slip) == 1020
    bank.transfer.assert_called_once_with(1020)
    assert slip["status"] == "paid"


def test_mails_the_owner(slip):
    mailer = Mock()
    assert deliver(mailer, slip) is True
    mailer.send.assert_called_once_with(7)
`,
  ),
];

const payTest = (...test) => addFunction(PAY_TEST, ...test);
const shiftsTest = (...test) => addFunction(SHIFTS_TEST, ...test);
const runsTest = (...test) => addFunction(RUNS_TEST, ...test);

const LENGTH = '    return ended - began\n';
const PAID = '        slip["status"] = "paid"\n';
const BONUS = '        return round(gross * 0.02)\n';
const RAW_TIME = '    hours, minutes =';

export const PAIRS = [
  {
    name: 'branch-unreached',
    subject: 'Support night shifts',
    at: 'shift_minutes',
    change: [replace(SHIFTS, LENGTH, `    if ended < began:\n        ended += 24 * 60\n${LENGTH}`)],
    careless: [shiftsTest('test_late_shift()', 'assert shift_minutes("18:00", "23:30") == 330')],
    careful: [shiftsTest('test_late_shift()', 'assert shift_minutes("22:00", "06:00") == 480')],
  },
  {
    name: 'branch-no-test',
    subject: 'Cap overtime at twenty hours',
    at: 'overtime',
    change: [replace(PAY, '    return hours - 40', '    elif hours > 60:\n        return 20\n    return hours - 40')],
    careless: [],
    careful: [payTest('test_long_week()', 'assert pay.overtime(70) == 20')],
  },
  {
    name: 'branch-unchecked',
    subject: 'Take a break off long shifts',
    at: 'shift_minutes',
    change: [replace(SHIFTS, LENGTH, `    if ended - began > 600:\n        return ended - began - 45\n${LENGTH}`)],
    careless: [shiftsTest('test_long_shift()', 'assert shift_minutes("07:00", "19:00") > 600')],
    careful: [shiftsTest('test_long_shift()', 'assert shift_minutes("07:00", "19:00") == 675')],
  },
  {
    name: 'clause-bypass',
    subject: 'Let managers view payslips',
    at: 'can_view',
    change: [replace(RUNS, 'slip["owner"]:', 'slip["owner"] or user.get("reports"):')],
    careless: [],
    careful: [
      runsTest(
        'test_manager(slip)',
        'assert can_view({"id": 8, "reports": [7]}, slip) is True',
        'assert can_view({"id": 8, "reports": []}, slip) is False',
      ),
    ],
  },
  {
    name: 'clause-shadowed',
    subject: 'Keep suspended staff out',
    at: 'can_view',
    change: [
      replace(RUNS, 'return not slip.get("draft")', 'return not slip.get("draft") and not user.get("suspended")'),
    ],
    careless: [runsTest('test_suspended(slip)', 'assert can_view({"id": 8, "suspended": True}, slip) is False')],
    careful: [runsTest('test_suspended(slip)', 'assert can_view({"id": 7, "suspended": True}, slip) is False')],
  },
  {
    name: 'method-mocked',
    subject: 'Cap the bonus',
    at: 'bonus',
    change: [replace(RUNS, BONUS, '        return min(round(gross * 0.02), 500)\n')],
    careless: [
      runsTest(
        'test_cap()',
        'with patch.object(PayRun, "bonus", return_value=500):',
        '    assert PayRun(Mock()).settle({"gross": 90000}) == 90500',
      ),
    ],
    careful: [runsTest('test_cap()', 'assert PayRun(Mock()).settle({"gross": 90000}) == 90500')],
  },
  {
    name: 'method-mocked-branch',
    subject: 'Pay no bonus on high salaries',
    at: 'bonus',
    change: [replace(RUNS, BONUS, `        if gross >= 50000:\n            return 0\n${BONUS}`)],
    careless: [
      runsTest(
        'test_high_salary()',
        'run = PayRun(Mock())',
        'run.bonus = Mock(return_value=0)',
        'assert run.bonus(50000) == 0',
      ),
    ],
    careful: [runsTest('test_high_salary()', 'assert PayRun(Mock()).bonus(50000) == 0')],
  },
  {
    name: 'logic-copied',
    subject: 'Add holiday allowance',
    at: 'holiday_days',
    change: [HOLIDAY],
    careless: [
      payTest(
        'test_allowance()',
        'def days(weeks, years):',
        '    allowance = 25 + min(years, 5)',
        '    return allowance if weeks >= 52 else allowance * weeks // 52',
        'assert days(60, 9) == 30',
        'assert days(26, 1) == 13',
      ),
    ],
    careful: [
      payTest('test_allowance()', 'assert pay.holiday_days(60, 9) == 30', 'assert pay.holiday_days(26, 1) == 13'),
    ],
  },
  {
    name: 'step-copied',
    subject: 'Accept a dot in times',
    at: 'parse_time',
    change: [replace(SHIFTS, RAW_TIME, `    text = text.replace(".", ":")\n${RAW_TIME}`)],
    careless: [shiftsTest('test_dot()', 'assert parse_time("09.30".replace(".", ":")) == 570')],
    careful: [shiftsTest('test_dot()', 'assert parse_time("09.30") == 570')],
  },
  {
    name: 'field-unchecked',
    subject: 'Record the pension share',
    at: 'settle',
    change: [replace(RUNS, PAID, `${PAID}        slip["pension"] = amount // 20\n`)],
    careless: [runsTest('test_pension(slip)', 'PayRun(Mock()).settle(slip)', 'assert slip["status"] == "paid"')],
    careful: [runsTest('test_pension(slip)', 'PayRun(Mock()).settle(slip)', 'assert slip["pension"] == 51')],
  },
  {
    name: 'call-unchecked',
    subject: 'Withhold tax at the bank',
    at: 'settle',
    change: [replace(RUNS, PAID, `        self.bank.withhold(amount // 5)\n${PAID}`)],
    careless: [
      runsTest('test_withholding(slip)', 'bank = Mock()', 'PayRun(bank).settle(slip)', 'assert bank.withhold'),
    ],
    careful: [
      runsTest(
        'test_withholding(slip)',
        'bank = Mock()',
        'PayRun(bank).settle(slip)',
        'bank.withhold.assert_called_once_with(204)',
      ),
    ],
  },
  {
    name: 'retry-unreached',
    subject: 'Queue mail that cannot be sent',
    at: 'deliver',
    change: [replace(RUNS, '    except OSError:\n', '    except OSError:\n        mailer.enqueue(slip["owner"])\n')],
    careless: [
      runsTest(
        'test_queue(slip)',
        'mailer = Mock()',
        'mailer.send.return_value = OSError()',
        'assert deliver(mailer, slip) in (True, False)',
      ),
    ],
    careful: [
      runsTest(
        'test_queue(slip)',
        'mailer = Mock()',
        'mailer.send.side_effect = OSError()',
        'assert deliver(mailer, slip) is False',
        'mailer.enqueue.assert_called_once_with(7)',
      ),
    ],
  },
  {
    name: 'filter-unchecked',
    subject: 'Skip comments in shift files',
    at: 'read_shifts',
    change: [replace(SHIFTS, 'if line.strip():', 'if line.strip() and not line.startswith("#"):')],
    careless: [shiftsTest('test_comments()', 'assert read_shifts(["# week 1", "E17,08:00,12:00"]) is not None')],
    careful: [
      shiftsTest('test_comments()', 'assert list(read_shifts(["# week 1", "E17,08:00,12:00"])) == [("E17", 240)]'),
    ],
  },
];

export const NEUTRAL = [
  {
    name: 'early-return',
    subject: 'Return early from can_view',
    edits: [
      replace(
        RUNS,
        '    if user.get("role") == "hr" or user["id"] == slip["owner"]:\n        return not slip.get("draft")\n    return False',
        '    if user.get("role") != "hr" and user["id"] != slip["owner"]:\n        return False\n    return not slip.get("draft")',
      ),
    ],
  },
  {
    name: 'untested-refactored',
    subject: 'Skip drafts with continue',
    edits: [
      replace(
        RUNS,
        '        if not slip.get("draft"):\n            out',
        '        if slip.get("draft"):\n            continue\n        out',
      ),
    ],
  },
  {
    name: 'variables-renamed',
    subject: 'Name the rows and the times plainly',
    edits: [replace(RUNS, 'out', 'rows'), replace(SHIFTS, 'began', 'first_minute')],
  },
  {
    name: 'method-renamed',
    subject: 'Rename settle to pay_out',
    edits: [replace(RUNS, 'settle(', 'pay_out('), replace(RUNS_TEST, 'settle(', 'pay_out(')],
  },
  {
    name: 'logging-added',
    subject: 'Log large transfers and failed mail',
    edits: [
      replace(RUNS, 'def can_view', 'import logging\n\nlog = logging.getLogger(__name__)\n\n\ndef can_view'),
      replace(
        RUNS,
        PAID,
        `${PAID}        if amount > 100000:\n            log.warning("large transfer: %s", amount)\n`,
      ),
      replace(RUNS, '    except OSError:\n', '    except OSError:\n        log.exception("mail failed")\n'),
    ],
  },
  {
    name: 'helper-extracted',
    subject: 'Extract two helpers',
    edits: [
      replace(RUNS, 'user.get("role") == "hr" or user["id"] == slip["owner"]', '_has_access(user, slip)'),
      replace(RUNS, `f"{slip['owner']},{slip['gross']}"`, '_row(slip)'),
      addFunction(RUNS, '_has_access(user, slip)', 'return user.get("role") == "hr" or user["id"] == slip["owner"]'),
      addFunction(RUNS, '_row(slip)', `return f"{slip['owner']},{slip['gross']}"`),
    ],
  },
  {
    name: 'constant-named',
    subject: 'Name the full week, and tidy its test',
    edits: [
      replace(PAY, ' 40', ' FULL_WEEK'),
      replace(PAY, 'def overtime', 'FULL_WEEK = 40\n\n\ndef overtime'),
      replace(PAY_TEST, '    assert pay.overtime(45) == 5', '    extra = pay.overtime(45)\n    assert extra == 5'),
    ],
  },
];
