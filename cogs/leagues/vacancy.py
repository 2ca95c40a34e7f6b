"""A night's sign-up, as a call for players sees it."""

from cogs.leagues.controls import LeagueAction
from cogs.tables.finding.vacancies import Vacancy
from sessions.leagues.league import NIGHT
from sessions.leagues.store import Leagues, NoSuchLeague


async def night_vacancy(leagues: Leagues, league_id: int) -> Vacancy | None:
    try:
        league, _, shown = await leagues.load(league_id)
    except NoSuchLeague:
        return None
    if league.status != "signup" or len(league.entrants) >= league.most:
        return None
    return Vacancy(
        league.guild_id,
        league.channel_id,
        NIGHT,
        [each.id for each in league.remaining],
        LeagueAction.JOIN(league_id),
        shown.message_id,
        league.language,
    )
