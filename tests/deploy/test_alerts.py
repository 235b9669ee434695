from pathlib import Path

import pytest
import yaml

from tests.deploy.rehearsal import DEPLOY, tool

CASES = Path(__file__).with_name("alerts.yml")


@pytest.mark.parametrize("folder", ["prometheus", "systemd"])
def test_prometheus_accepts_the_configuration_and_the_rules(folder):
    assert "rules found" in tool("promtool", "check", "config", DEPLOY / folder / "prometheus.yml").stdout


def test_alerts_fire_when_they_should_and_only_then():
    assert "SUCCESS" in tool("promtool", "test", "rules", CASES).stdout


def test_every_alert_has_a_case_in_which_it_fires():
    groups = yaml.safe_load((DEPLOY / "prometheus" / "alerts.yml").read_text())["groups"]
    checks = [check for case in yaml.safe_load(CASES.read_text())["tests"] for check in case["alert_rule_test"]]
    fired = {check["alertname"] for check in checks if check.get("exp_alerts")}
    assert fired == {rule["alert"] for group in groups for rule in group["rules"]}
