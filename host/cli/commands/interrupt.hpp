#pragma once

#include "common/cancellation.hpp"

namespace journeyman {

// From now on, the `interrupt_signals` cancel the `interrupt_token`. A second Ctrl-C or SIGTERM, 5
// s or more later, kills.
void catch_interrupts();

// From now on, a write to a closed pipe or past a limit on the size of files fails as it does on a
// full disk, and ends nothing.
void survive_failed_writes();

const CancellationToken& interrupt_token();
inline bool interrupted() { return interrupt_token().cancelled(); }

}  // namespace journeyman
