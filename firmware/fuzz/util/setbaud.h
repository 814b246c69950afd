#pragma once

enum { USE_2X, UBRR_VALUE };
