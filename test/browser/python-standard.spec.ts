// Pyodide's standard library gives the answers of CPython on Linux, from which these were taken, or says why not.
import { contract } from '../support/contract.ts';

contract({
  'dates are formatted, and keys derived, as on Linux': {
    py: `import datetime, hashlib, locale, uuid
uuid.uuid1()
moment = datetime.datetime(2024, 3, 7, 5, 4, 3, 12).astimezone()
layouts = ["%-d %e|%k|%l:%M %P", "%^a %#d %_m %3d %10B", "100% %Q %%d %", "%c %Z%z %f %G-%V é"]
locale.setlocale(locale.LC_ALL, "en_US.UTF-8")
return [
    *map(moment.strftime, layouts),
    locale.currency(-1234.5, grouping=True),
    hashlib.pbkdf2_hmac("sha256", b"p", bytearray(b"s"), 1000, 8).hex(),
    hashlib.scrypt(b"p", salt=b"s", n=16, r=8, p=1, dklen=8).hex(),
]`,
    gives: [
      '7  7| 5| 5:04 am',
      'THU 07  3 007      March',
      '100% %Q %d %',
      'Thu Mar  7 05:04:03 2024 UTC+0000 000012 2024-10 é',
      '-$1,234.50',
      '07f5f5e23e40846c',
      '4efe92b5bba5ee18',
    ],
  },
  'thread pools, streams and tracebacks work as scripts use them': {
    py: `import asyncio, fractions, io, ipaddress, traceback
from concurrent.futures import ThreadPoolExecutor
async def fail():
    raise ValueError("caught")
try:
    asyncio.run(fail())
except ValueError:
    line = traceback.format_exc().splitlines()[-2].strip()
sys.stdout.reconfigure(encoding="utf-8")
sys.stdout.buffer.write("é\\n".encode())
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print("wrapped")
with ThreadPoolExecutor(4, initializer=line.strip) as pool:
    pooled = [*pool.map(abs, [-1, 2]), type(pool.submit(int, "x").exception()).__name__]
return [line, pooled, fractions.Fraction(1, 3), ipaddress.ip_network("10.0.0.0/8")]`,
    gives: ['raise ValueError("caught")', [1, 2, 'ValueError'], '1/3', '10.0.0.0/8'],
    logs: ['é', 'wrapped'],
  },
  'sys.exit in a task is an exception, not a crash': {
    py: 'import asyncio\nasync def leave():\n    sys.exit(2)\nawait asyncio.gather(leave())',
    fails: { kind: 'exception', message: /sys\.exit\(2\)/, line: 3 },
    logs: [],
  },
  'what a browser lacks is refused, and named even if the code catches it': {
    py: `import locale, os, socket, threading
os.environ["TZ"] = "Asia/Tokyo"
refused = []
for attempt in (
    lambda: socket.gethostbyname("localhost"),
    lambda: os.system("true"),
    threading.Thread().start,
    lambda: locale.setlocale(locale.LC_TIME, "de_DE.UTF-8"),
):
    try:
        attempt()
    except Exception as error:
        refused.append(type(error).__name__)
return refused`,
    gives: ['OSError', 'OSError', 'RuntimeError', 'Error'],
    warns: [/no sockets/, /other programs/, /one thread/, /TZ has no effect/],
  },
});
