import signal

from tests.support.processes import family_of, is_alive, is_listening, wait_for


def test_a_site_starts_refuses_a_taken_port_and_stops_whole(serve, tmp_path):
    site = serve()
    link = site.setup_link.removeprefix(site.url)

    data = tmp_path / "data"
    assert len(list(data.glob("backups/*.zip"))) == 1
    assert [path for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077] == []

    second = site.run("serve", "--port", str(site.port))
    assert second.returncode == 1
    assert second.stderr.count("\n") == 1
    assert f"Port {site.port} is taken" in second.stderr

    children = family_of(site.process)[1:]
    assert len(children) >= 3
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(30) == 0
    wait_for(lambda: not any(map(is_alive, children)), seconds=5)
    assert not is_listening(site.port)
    assert "Traceback" not in site.log.read_text()

    # The link is signed with the secret key, so the key was kept.
    assert serve().setup_link.endswith(link)
