"""Defines the comparator's network and what it is trained to say."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.comparator import CELLS, CHANNELS

_NARROW, _WIDE = 32, 48


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=(size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Comparator(nn.Module):
    """A Comparator is the convolutional network that scores a crop against an expected picture.

    Misfit is a sum over cells, so what two similar cards have in common cancels, and one small mark can
    decide.

    The maps are a card's misfit, a sheet's misfit, what is covered, and (to guide training) what differs.
    The logits say whether to believe a card, and a sheet.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(CHANNELS, _NARROW, 4, 2), _layer(_NARROW, _WIDE, 4, 2))
        self.conditions = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(_WIDE, _WIDE, 1), nn.Sigmoid())
        self.near = _layer(_WIDE, _WIDE)
        self.far = nn.Sequential(_layer(_WIDE, _WIDE, 4, 2), _layer(_WIDE, _WIDE))
        self.mix = _layer(_WIDE, _WIDE, 1)
        self.maps = nn.Conv2d(_WIDE, 4, 1)
        self.logits = nn.Sequential(_layer(3 * _WIDE, 64, 1), nn.Conv2d(64, 2, 1))
        nn.init.constant_(self.maps.bias, -3)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        cells = self.stem(planes)
        cells = cells + self.near(cells * self.conditions(cells))
        far = self.far(cells)
        cells = self.mix(cells + functional.interpolate(far, scale_factor=2.0))
        means = [functional.adaptive_avg_pool2d(it, 1) for it in (cells, far)]
        return self.maps(cells), self.logits(torch.cat([*means, functional.max_pool2d(cells, CELLS)], 1))


def losses(maps: Tensor, logits: Tensor, labels: dict[str, Tensor]) -> dict[str, Tensor]:
    """Scores whole groups of rival pairs. Those that nothing in sight tells apart must come out equal."""
    is_sheet, group = labels["is_sheet"].bool(), labels["is_first"].long().cumsum(0) - 1
    member = group == torch.arange(int(group[-1]) + 1)[:, None]
    misfit = functional.softplus(torch.where(is_sheet[:, None, None], maps[:, 1], maps[:, 0])).sum((1, 2))
    log_share = -misfit - torch.where(member, -misfit, -torch.inf).logsumexp(1)[group]

    # A pawn is no sheet, so among the explanations of one, none is right.
    right = labels["fits"] * labels["believable"]
    wanted = right / (member.float() @ right).clamp(min=1)[group]
    belief = torch.where(is_sheet, logits[:, 1, 0, 0], logits[:, 0, 0, 0])
    # Belief matters only for the explanation that wins.
    attention = (log_share.detach().exp() + 0.03) * (1 - labels["borderline"])
    cross_entropy = functional.binary_cross_entropy_with_logits
    believable = labels["believable"] * torch.where(is_sheet, 1, labels["fits"])
    of_cards = ~is_sheet * (0.25 + labels["fits"])
    return {
        "choice": -(wanted * log_share).sum() / len(member),
        "belief": cross_entropy(belief, believable, attention, reduction="sum") / len(member),
        "covered": 8 * cross_entropy(maps[:, 2], labels["covered"] / 255, of_cards[:, None, None]),
        "differs": 8 * cross_entropy(maps[:, 3], labels["differs"] / 255, labels["aligned"][:, None, None]),
    }
