"""From HDR, which phones record by default, to ordinary video. Without this it looks grey.

FFmpeg's `scale` filter can do it too, but spends five seconds on its tables for every clip.
"""

from av.video.reformatter import ColorTrc

from streamproc.settings.export import HDR_KNEE, HDR_WHITE_NITS

# ITU-R BT.2100: the light of a signal V, in nits, in FFmpeg's expression language. HLG is for a 1000-nit display.
_NITS = {
    ColorTrc.ARIB_STD_B67: "1000*pow(if(lte(V,0.5),V*V/3,(exp((V-0.55991073)/0.17883277)+0.28466892)/12),1.2)",
    ColorTrc.SMPTE2084: (
        "10000*pow(max(pow(V,1/78.84375)-0.8359375,0)/(18.8515625-18.6875*pow(V,1/78.84375)),1/0.1593017578125)"
    ),
}
_BT2020_TO_BT709 = "rr=1.6605:rg=-0.5876:rb=-0.0728:gr=-0.1246:gg=1.1329:gb=-0.0083:br=-0.0182:bg=-0.1006:bb=1.1187"


def tone_mapping(transfer: int) -> list[str]:
    """The filters for a picture with this transfer curve, which end in RGB; none unless it is HDR."""
    if transfer not in _NITS:
        return []
    light = f"st(0,{_NITS[ColorTrc(transfer)]}/{HDR_WHITE_NITS})"
    # Light up to the knee stays as it is. The rest is squeezed into what remains below white.
    squeezed = f"if(lt({light},{HDR_KNEE}),ld(0),1-pow(1-{HDR_KNEE},2)/(ld(0)+1-2*{HDR_KNEE}))"
    gamma = "pow(V,1/2.4)"
    return ["format=gbrp16le", _each_channel(squeezed), f"colorchannelmixer={_BT2020_TO_BT709}", _each_channel(gamma)]


def _each_channel(expression: str) -> str:
    scaled = "maxval*" + expression.replace("V", "(val/maxval)")
    return "lutrgb=" + ":".join(f"{channel}={scaled}" for channel in "rgb")
