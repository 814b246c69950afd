/* The board's side of the conversation in docs/protocol.md. */
#pragma once

void host_step(void);
