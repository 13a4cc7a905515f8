from pnp.rules import check, helper


@check
def names_differ(game):
    yield game["animals"].expect_unique("name")


@helper
def shout(text):
    return f"{text}!"
