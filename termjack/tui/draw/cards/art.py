"""The picture deck's drawings. `pictures.py` says what colour each letter is."""

from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.pixels import Art, art, mirrored

PIPS: dict[str, Art] = {
    "S": art("..x.. .xxx. xxxxx xxxxx ..x.."),
    "H": art("xx.xx xxxxx xxxxx .xxx. ..x.."),
    "D": art("..x.. .xxx. xxxxx .xxx. ..x.."),
    "C": art("..xxx.. ..xxx.. xx.x.xx xxxxxxx xx.x.xx"),
}

ACES: dict[Tier, dict[str, Art]] = {
    Tier.MEDIUM: PIPS
    | {
        "S": art("..x.. .xxx. xxxxx xxxxx ..x.. .xxx."),
        "C": art(".xxx. .xxx. xx.xx xxxxx ..x.. .xxx."),
    },
    Tier.FULL: {
        "S": mirrored("....x ...xx ..xxx .xxxx xxxxx xxxxx xxxxx .xx.x ....x ...xx"),
        "H": mirrored(".xx.. xxxx. xxxxx xxxxx .xxxx ..xxx ...xx ....x"),
        "D": mirrored("....x ...xx ..xxx .xxxx xxxxx .xxxx ..xxx ...xx ....x"),
        "C": mirrored("...xx ..xxx ..xxx ...xx .xx.x xxxxx xxxxx .xx.x ....x ...xx"),
    },
    Tier.LARGE: {
        "S": mirrored("""
            .......x ......xx .....xxx ....xxxx ...xxxxx ..xxxxxx .xxxxxxx xxxxxxxx xxxxxxxx
            xxxxxxxx xxxxxxxx .xxxxx.x ..xxx..x .......x ......xx ....xxxx"""),
        "H": mirrored("""
            ..xxx... .xxxxx.. xxxxxxx. xxxxxxxx xxxxxxxx xxxxxxxx .xxxxxxx .xxxxxxx ..xxxxxx
            ...xxxxx ....xxxx .....xxx ......xx .......x"""),
        "D": mirrored("""
            .......x ......xx ......xx .....xxx ....xxxx ...xxxxx ..xxxxxx .xxxxxxx .xxxxxxx
            ..xxxxxx ...xxxxx ....xxxx .....xxx ......xx ......xx .......x"""),
        "C": mirrored("""
            ......xx .....xxx ....xxxx ....xxxx ....xxxx .....xxx ..xxx.xx .xxxxxxx xxxxxxxx
            xxxxxxxx xxxxxxxx .xxxxx.x ..xxx..x .......x ......xx ....xxxx"""),
    },
}

_KING = """
    .g..g..g.
    .gggrggg.
    .wsssssw.
    .wsksksw.
    .wsssssw.
    .wwwmwww.
    rrwwwwwrr
    rrrwwwrrr
    rgrrwrrgr
    rgrrrrrgr
"""
_QUEEN = """
    ..g.g.g..
    ..ggggg..
    .hhssshh.
    .hsksksh.
    .hsssssh.
    hhssmsshh
    hh.sss.hh
    hrrgsgrrh
    rrrrgrrrr
    rrrrrrrrr
"""
_JACK = """
    ..rrrr.gg
    .rrrrrrg.
    .hhsssss.
    .hhsksks.
    .hhsssss.
    .hhssms..
    ..wwwww..
    .rrgwgrr.
    rrrrgrrrr
    rrrrgrrrr
"""
_LARGE_KING = """
    ...y....y
    ...g..g.g
    ...gggggg
    ...gggggg
    ...ggrggr
    ...oooooo
    ..wwsssss
    ..wwswwss
    ..wwsekss
    ..wwssssn
    ..wwssssn
    ..wwwswww
    ..wwwwwmm
    ...wwwwww
    .rrrwwwww
    rreerwwww
    rrekerwww
    rrreerrww
    drrekerrw
    drrreerrg
    drrrekerg
    ddrrreerg
    ddrrrekeg
    ddrrrreeg
"""
_LARGE_QUEEN = """
    ........y
    .....y..g
    .....gggg
    ....hgggr
    ...hhoooo
    ..hhhhhss
    ..hhhssss
    ..hhshhss
    ..hhsekss
    ..hhsssss
    ..hhspssn
    .hhhsssss
    .hhhsssmm
    .hhhhssss
    .hhhhhnss
    hhhrrsgss
    hhrrrrsgs
    .rrrrrrsg
    rrrrrrrrr
    rrdrrgrrg
    rrdrrrgrr
    rrdrrrrgr
    rrdrrrrrg
    rrdrrrrrg
"""
_LARGE_JACK = """
    .............yy..
    ......rrrrr.yyg..
    ....rrrrrrryyg...
    ...rrrrrrrrygr...
    ..drrrrrrrrgrrd..
    ...ggggggggggg...
    ...hhhhhssshhh...
    ...hsssssssssh...
    ...hsekssskesh...
    ...hssssnssssh...
    ..hhssssnsssshh..
    ..hhssssssssshh..
    ..hhsssmmmssshh..
    .....sssssss.....
    ....wwwwwwwww....
    .rrrwewewewewrrr.
    rrrrrrrgggrrrrrrr
    rgrrrrrrgrrrrrrgr
    rgrddrrrgrrrddrgr
    rgrrddrrgrrddrrgr
    rgrrrddrgrddrrrgr
    rgrrrrrrgrrrrrrgr
    rgrooooyyyoooorgr
    rgrrrrrrgrrrrrrgr
"""

COURTS: dict[Tier, dict[str, Art]] = {
    Tier.MEDIUM: {
        "K": art("g.g.g ggggg sksks sssss wwwww rwwwr"),
        "Q": art(".g.g. hgggh hkskh hsssh hsmsh rrrrr"),
        "J": art(".rrrg rrrrr hksks hssss .sss. rrgrr"),
    },
    Tier.FULL: {"K": art(_KING), "Q": art(_QUEEN), "J": art(_JACK)},
    Tier.LARGE: {"K": mirrored(_LARGE_KING), "Q": mirrored(_LARGE_QUEEN), "J": art(_LARGE_JACK)},
}
