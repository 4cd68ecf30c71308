import os
import subprocess
import sys
from importlib.metadata import version
from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from ifaddr import IP, Adapter

from rainbow_race.cli import addresses, commands, main, serve, settings
from rainbow_race.config import Config, Limits
from tests.setup.processes import plain_environment

PASSWORD = "hunter2"


@pytest.fixture(autouse=True)
def only_parsing(monkeypatch):
    for name in [name for name in os.environ if name.startswith("RAINBOW_")]:
        monkeypatch.delenv(name)
    # Only `serve`'s name for the module, since pytest sets handlers of its own.
    tripwire = Mock(signal=lambda *_: pytest.fail("It began to serve."))
    monkeypatch.setattr(serve, "signal", tripwire)


def parsed(*words):
    with commands.make_context("rainbow-race", ["serve"]) as parent:
        return serve.command.make_context("serve", list(words), parent).params


def config():
    not_config = ("redis_url", "data_dir", "workers", "log_level")
    return settings.read_config(**{k: v for k, v in parsed().items() if k not in not_config})


def complaint(capsys, *words):
    assert main(words) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert errors.count("\n") == 1
    assert PASSWORD not in errors
    return errors


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("port", "eighty", "0 to 65535"),
        ("port", "65536", "0 to 65535"),
        ("port", "-1", "0 to 65535"),
        ("port", "80\n80", "0 to 65535"),
        ("port", f"redis://:{PASSWORD}@localhost", "0 to 65535"),
        ("host", "localhost:8765", "no port"),
        ("host", "http://localhost", "0.0.0.0"),
        ("host", "a..b", "0.0.0.0"),
        ("max-per-address", "many", "0 or more"),
        ("deal-pool", "0", "1 to 10000"),
        ("chances-cpu", "101", "0 to 100"),
        ("trusted-proxies", "proxy.example.org", "10.0.0.0/8"),
        ("origins", "example.org", "https://example.org"),
        ("origins", "https://example.org/race/", "no path"),
        ("client-dir", "/no/such/folder", "index.html"),
        ("data-dir", "~no-such-user/rooms", "home folder"),
        ("redis-url", f":{PASSWORD}@localhost:6379", "redis://"),
        ("redis-url", f"http://:{PASSWORD}@localhost", "redis://"),
        ("redis-url", f"redis://:{PASSWORD}/x@localhost", "percent-encoded"),
        ("redis-url", f"redis://{PASSWORD}#x@localhost", "percent-encoded"),
        ("redis-url", "redis://localhost:port", "redis://"),
        ("redis-url", "redis://", "redis://"),
        ("redis-url", f"redis://:{PASSWORD}@localhost?colour=red", "redis://"),
        ("redis-url", f"redis+sentinel://:{PASSWORD}@one,two", "redis+sentinel://"),
        ("redis-url", f"redis+sentinel://:{PASSWORD}@one:port/races", "redis+sentinel://"),
        ("api-token", f"{PASSWORD} x", "no spaces"),
        ("public-url", "example.org", "https://"),
        ("public-url", "https://example.org/?x", "address alone"),
        ("webhook", f"example.org/{PASSWORD}", "https://"),
        ("webhook", f"file:///{PASSWORD}", "https://"),
        ("webhook", f"http://example.org:port/{PASSWORD}", "https://"),
        ("webhook-secret", PASSWORD, "openssl rand"),
        ("workers", "0", "1 to 256"),
        ("log-level", "loud", "debug, info"),
    ],
)
def test_a_bad_value_gets_one_line_naming_its_source(capsys, monkeypatch, name, value, cure):
    line = complaint(capsys, "serve", f"--{name}={value}")
    assert f"--{name}" in line
    assert cure in line
    variable = "RAINBOW_" + name.upper().replace("-", "_")
    monkeypatch.setenv(variable, value)
    assert complaint(capsys, "serve") == line.replace(f"--{name}", variable)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["serve", "--prot", "80"], "--prot"),
        (["serve", "--port"], "--port"),
        (["serve", "--data-dir", ""], "--data-dir"),
        (["serve", f"--redis_url=redis://:{PASSWORD}@localhost"], "--redis_url"),
        (["serve", f"unix:///store.sock?password={PASSWORD}"], "store.sock"),
        (["serve", "--password", PASSWORD], "--password"),
        (["serve", "create-password", PASSWORD], "create-password"),
        (["serve", "--data-dir", f"--create-password={PASSWORD}"], "--data-dir"),
        (["serve", "--d", "1"], "--d"),
        (["sevre"], "sevre"),
        (["player"], "rainbow-race player --help"),
        (["player", "rename", "ada"], "NAME"),
        (["bot", "http://127.0.0.1/r/ABCD", "--level", "wizard"], "casual, steady, expert"),
        (["solve", "--seed", "--json"], "--seed"),
    ],
)
def test_a_mistyped_command_gets_one_line(capsys, words, cause):
    assert cause in complaint(capsys, *words)


@pytest.mark.parametrize(
    ("flag", "variable", "port"),
    [(None, " ", 8765), (None, " 9000 ", 9000), ("9001", "9000", 9001), ("0", "nonsense", 0)],
)
def test_a_flag_beats_its_variable_which_beats_the_default(monkeypatch, flag, variable, port):
    monkeypatch.setenv("RAINBOW_PORT", variable)
    assert parsed(*(["--port", flag] if flag else []))["port"] == port


@pytest.mark.parametrize("words", ["--port=81", "--po 81", "--p=81", "--port 80 --port 81"])
def test_a_flag_may_be_joined_to_its_value_cut_short_or_repeated(words):
    assert parsed(*words.split())["port"] == 81


@pytest.mark.parametrize("words", ["-h", "serve -h", "solve -h", "player find -h", "bot --he"])
def test_every_command_has_help(capsys, words):
    with pytest.raises(SystemExit, match="0"):
        main(words.split())
    assert " ".join(["rainbow-race", *words.split()[:-1]]) in capsys.readouterr().out


def test_the_version_stands_alone_and_no_command_gets_the_list(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == version("rainbow-race") + "\n"
    assert main([]) == 2
    assert "verify" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("platform", "base", "folder"),
    [
        ("linux", "", ".local/share"),
        ("darwin", "", "Library/Application Support"),
        ("linux", "relative", "relative"),
        ("darwin", "{home}/moved", "moved"),
    ],
)
def test_the_default_data_folder_is_the_released_one(tmp_path, platform, base, folder):
    # In a child, since platformdirs looks at the platform once, as it is imported.
    ask = (
        "import sys; from rainbow_race.embedded import default_data_dir; "
        f"sys.platform = {platform!r}; print(default_data_dir())"
    )
    environment = plain_environment(HOME=tmp_path, XDG_DATA_HOME=base.format(home=tmp_path))
    found = subprocess.check_output([sys.executable, "-c", ask], env=environment, cwd=tmp_path)
    assert found.decode().strip() == str(tmp_path / folder / "rainbow-race")


def test_settings_reach_the_server_as_people_type_them(monkeypatch):
    assert config() == Config()
    monkeypatch.setenv("RAINBOW_HOST", "[::1]")
    monkeypatch.setenv("RAINBOW_MAX_PER_ADDRESS", "0")
    monkeypatch.setenv("RAINBOW_DEAL_POOL", "5")
    monkeypatch.setenv("RAINBOW_TRUSTED_PROXIES", "127.0.0.1, 10.1.2.3/8")
    monkeypatch.setenv("RAINBOW_ORIGINS", "HTTPS://Example.org:443/ http://example.org:81")
    monkeypatch.setenv("RAINBOW_CREATE_PASSWORD", PASSWORD)
    assert config() == Config(
        host="::1",
        limits=Limits(per_address=0, deal_pool=5),
        trusted_proxies=(ip_network("127.0.0.1/32"), ip_network("10.0.0.0/8")),
        origins=("https://example.org", "http://example.org:81"),
        create_password=PASSWORD,
    )


def test_help_names_each_variable_and_no_secret(capsys, monkeypatch):
    monkeypatch.setenv("RAINBOW_REDIS_URL", f"redis://:{PASSWORD}@localhost")
    with pytest.raises(SystemExit):
        main(["serve", "--help"])
    text = capsys.readouterr().out
    for name in ("HOST", "PORT", "REDIS_URL", "DATA_DIR", "MAX_PER_ADDRESS"):
        assert f"RAINBOW_{name}" in text
    assert PASSWORD not in text


def on_networks(monkeypatch, **networks):
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in networks.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "CONTAINER_FILES", ())


def test_phones_are_given_only_addresses_they_can_reach(monkeypatch):
    on_networks(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="169.254.3.4",
        eth1=("fe80::1", 0, 2),
        tun0="10.8.0.2",
        wlan0="192.168.1.20",
    )
    assert addresses.ready_message("0.0.0.0", 80) == [
        "Rainbow Race is ready: open http://127.0.0.1:80/",
        "Phones on your network: open http://192.168.1.20:80/ or http://10.8.0.2:80/",
    ]


def test_a_computer_on_no_network_is_told_so(monkeypatch):
    on_networks(monkeypatch, lo="127.0.0.1")
    assert "no network" in addresses.ready_message("0.0.0.0", 80)[1]


@pytest.mark.parametrize(
    ("host", "link", "closed_to_phones"),
    [
        ("127.0.0.1", "http://127.0.0.1:80/", True),
        ("localhost", "http://localhost:80/", True),
        ("::1", "http://[::1]:80/", True),
        ("192.168.1.20", "http://192.168.1.20:80/", False),
    ],
)
def test_a_server_closed_to_phones_says_how_to_let_them_in(host, link, closed_to_phones):
    text = "\n".join(addresses.ready_message(host, 80))
    assert link in text
    assert ("--host 0.0.0.0" in text) == closed_to_phones


@pytest.mark.parametrize(
    ("kernel", "distribution", "behind_windows"),
    [
        ("5.15.167.4-microsoft-standard-WSL2", "", True),
        ("6.6.0-custom", "Ubuntu", True),
        ("4.4.0-19041-Microsoft", "Ubuntu", False),
        ("6.1.0-18-amd64", "", False),
    ],
)
def test_under_wsl2_phones_are_not_sent_to_the_virtual_machines_address(
    monkeypatch, kernel, distribution, behind_windows
):
    on_networks(monkeypatch, eth0="172.20.1.5")
    monkeypatch.setattr("platform.release", lambda: kernel)
    monkeypatch.setenv("WSL_DISTRO_NAME", distribution)
    text = "\n".join(addresses.ready_message("0.0.0.0", 80))
    assert ("Phones on your network: open http://172.20.1.5" not in text) == behind_windows
    assert ("networkingMode=mirrored" in text) == behind_windows
    assert ("listenport=80 connectport=80 connectaddress=172.20.1.5" in text) == behind_windows


def test_newer_flags_leave_the_short_forms_of_older_ones_alone():
    found = parsed("--w", "2", "--p", "81", "--webhook", "http://127.0.0.1:1/")
    assert (found["workers"], found["port"], found["webhook"]) == (2, 81, "http://127.0.0.1:1/")
