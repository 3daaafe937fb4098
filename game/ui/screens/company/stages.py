"""Which screens show a run that has no battle going on."""

from game.files.user.company_runs import RunStore
from game.ui.app import App
from game.ui.kit import Screen
from game.ui.screens.company.camp import CampScreen
from game.ui.screens.company.contracts import ContractsScreen, DeploymentScreen
from game.ui.screens.company.report import ReportScreen
from game.ui.screens.company.story import StoryScreen


def screens_for(app: App, store: RunStore) -> list[Screen]:
    """From the bottom up, so that Back leads the way that the player came."""
    run = store.value
    if run.battle:
        return [ReportScreen(app, store)]
    if run.over:
        return [StoryScreen(app, store)]
    if run.contract is None:
        return [CampScreen(app, store)]
    return [CampScreen(app, store), ContractsScreen(app, store), DeploymentScreen(app, store)]
