import json
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rainbow_race.embedded.programs import MissingProgram
from scripts.needs import Need, program
from tests.setup.processes import plain_environment

ROOT = Path(__file__).parents[2]


def test_compose_runs_two_servers_behind_caddy_with_a_private_redis_that_syncs_to_a_volume():
    check = [program("docker-compose"), "--env-file", "/dev/null", "config", "--format", "json"]
    services = json.loads(subprocess.check_output(check, cwd=ROOT, env=plain_environment()))
    caddy, redis = services["services"].pop("caddy"), services["services"].pop("redis")
    upstreams = " ".join(f"{name}:8765" for name in services["services"])
    assert f"{{$RAINBOW_SERVERS:{upstreams}}}" in (ROOT / "Caddyfile").read_text()
    assert len(services["services"]) == 2
    for server in services["services"].values():
        assert server["environment"]["RAINBOW_REDIS_URL"] == "redis://redis:6379"
        assert "172.16.0.0/12" in server["environment"]["RAINBOW_TRUSTED_PROXIES"]
        assert "ports" not in server
        assert "RAINBOW_KEEP_RECORDS" in server["environment"]
    assert {port["host_ip"] for port in caddy["ports"]} == {"127.0.0.1"}
    assert str(ROOT / "Caddyfile") in [volume["source"] for volume in caddy["volumes"]]
    assert "--appendonly yes --appendfsync always" in " ".join(redis["command"])
    assert [(one["type"], one["target"]) for one in redis["volumes"]] == [("volume", "/data")]
    assert "ports" not in redis


@pytest.mark.parametrize("group", ["run", "build", "dev"])
def test_the_pins_satisfy_pyproject_and_name_no_registry(group):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = ({"run": project["project"]["dependencies"]} | project["dependency-groups"])[group]
    text = (ROOT / f"requirements/{group}.txt").read_text()
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))
    for requirement in map(Requirement, wanted):
        assert requirement.name in pins, "Run `make lock`."
        assert pins[requirement.name] in requirement.specifier, "Run `make lock`."
    assert "://" not in text


def test_the_npm_lock_names_no_registry():
    packages = json.loads((ROOT / "client_js/package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_a_program_that_the_tests_cannot_get_fails_with_the_cure():
    with pytest.raises(MissingProgram, match=r"apt-get install abacus.*RAINBOW_NO_SUCH_ABACUS"):
        Need("no-such-abacus", apt="abacus").find()
