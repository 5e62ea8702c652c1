"""A round of Liar's Dice, and its proof, written from the protocol."""

import hmac
import json

from wire import commit_to, events, fair_dice


async def shake(table, *players):
    """Gives each one's cup."""
    for player, share in zip(players, "ab", strict=True):
        await player.act(table, "roll", entropy=share)
    return [
        (await player.until(lambda heard: heard["type"] == "cup"))["dice"] for player in players
    ]


def lifts_in(log):
    """Checks each lift of a log against the commit and the chain, and gives their dice."""
    header, *updates = map(json.loads, log)
    commit, chain, previous, lifts = header["commit"], header["chain"], "", []
    for update in updates:
        for shaken in events(update, "shaken"):
            assert "proof" not in update and "chain" not in update, update
            hidden, counts = commit, shaken["counts"]
        for lifted in events(update, "lifted"):
            proof = update["proof"]
            link, secret = bytes.fromhex(proof["link"]), bytes.fromhex(proof["secret"])
            assert (commit_to(secret), commit_to(link)) == (hidden, chain), update
            assert secret == hmac.digest(link, f"dicehall/next:{previous}".encode(), "sha256")
            faces = iter(fair_dice(secret, proof["entropy"], sum(counts)))
            assert lifted["dice"] == [[next(faces) for _ in range(count)] for count in counts]
            chain, previous = proof["link"], f"{proof['secret']}:{','.join(proof['entropy'])}"
            lifts.append(lifted["dice"])
        if "chain" in update:
            chain, previous = update["chain"], ""
        commit = update.get("commit")
    return lifts
