/* Speaks the board's side of the protocol in docs/protocol.md. */
#pragma once

void host_step(void);
