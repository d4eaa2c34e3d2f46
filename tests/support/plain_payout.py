"""What a win is paid, worked out from the data files alone. It shares nothing with the engine."""

import tomllib

from tests.support.drivers import ROOT

DATA = tomllib.loads((ROOT / "termjack/modes/shift/filters.toml").read_text())


def facts_of(cards, total, his, stash, moment):
    """`his` is 0 where the hand did not wait for him."""
    runs = [n for n in range(1, 11) for low in cards if {*range(low, low + n)} <= {*cards}]
    return moment | {
        "cards": len(cards),
        "total": total,
        "room": 21 - total,
        "prime": total > 3 and all(total % n for n in range(2, total)),
        "soft": total > sum(cards),
        "alike": max(cards.count(card) for card in cards),
        "run": max(runs),
        "spread": max(cards) - min(cards),
        "dealer_bust": his > 21,
        "margin": total - his if 0 < his < 22 else -50,
        "stash": stash,
        "stash_twins": cards.count(stash),
        "third_hand": moment["hand"] % 3 == 0,
        "ten_minutes": moment["hands_left"] // 2,
        "rise": total - moment["last_total"] if moment["last_total"] else -50,
    }


def dollars_out(dollars, row, cards, facts, most_added, most_times):
    """`row` has each filter's name, version and count, or None for one that is blocked."""
    done, fired, overrule, boosts = [], set(), "", []
    for at, (name, version, grown) in enumerate(each or ("", 1, 0) for each in row):
        own = DATA.get(name, {})
        named = sum(card in own.get("named", ()) for card in cards)
        known = facts | {"named": named, "others": len(cards) - named, "grown": grown}
        known |= {"fired": len(fired), "idle": at - len(fired), "before": at, "payout": dollars}
        count = max(known[own["each"]] - own.get("past", 0), 0) if "each" in own else 1
        count *= all(a <= known[key] <= b for key, (a, b) in own.get("when", {}).items())
        if not own.keys() & {"add", "times", "repeats", "next_fires"}:
            count = 0
        elif overrule and not count:
            count, fired = 1, fired | {at - 1}
        elif overrule == "opposite":
            count = 0
        added = int(own.get("add", 0) * (1, 1.5, 2)[version - 1]) * count
        times = own["times"] + (version - 1) + (count - 1) if count and "times" in own else 1
        if count and own.get("repeats") == "adders":
            added = sum(earlier for earlier, _ in done)
        for place, boost, to_the_end in boosts:
            if added and (to_the_end or place == at - 1):
                added, fired = added * boost, fired | {place}
        added, times = min(added, most_added or added), min(times, most_times or times)
        if count and done and own.get("repeats") == "left":
            added, times = done[-1]
        if count and "multiplies" in own:
            boosts.append((at, times, own["multiplies"] == "later adders"))
            times = 1
        overrule = own.get("next_fires", "") if count else ""
        fired |= {at} if (added, times) != (0, 1) else set()
        dollars = min((dollars + added) * times, 999_000_000)
        done.append((added, times))
    return dollars
