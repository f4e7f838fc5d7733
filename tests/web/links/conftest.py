import pytest

from app.bootstrap import build_context
from app.settings import Settings
from app.storage import schema
from tests.support.in_process import Site
from tests.support.sites import Unshuffled


@pytest.fixture
async def ctx(tmp_path):
    ctx = build_context(Settings(data_dir=tmp_path, rate_limits=False), chance=Unshuffled(0))
    await schema.migrate(ctx.database)
    yield ctx
    await ctx.close()


@pytest.fixture
def site(ctx):
    return Site(ctx)
