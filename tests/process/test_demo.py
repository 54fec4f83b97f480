import re
import signal

import aiohttp

from tests.process.running import until


async def test_the_demo_serves_on_loopback_and_ignores_the_real_database(host, tmp_path):
    demo = await host.run("demo", module="bot", token="")
    await until(lambda: "Ctrl-C" in demo.output or demo.child.returncode is not None)

    url = re.search(r"http://127\.0\.0\.1:\S+", demo.output)[0]
    async with aiohttp.ClientSession() as session, session.get(url) as page:
        assert page.status == 200
    demo.child.send_signal(signal.SIGTERM)

    assert await demo.exit_code() == 0
    assert not (tmp_path / "bot.db").exists()
