#pragma once

#include <atomic>
#include <csignal>

namespace journeyman {

namespace detail {
inline std::atomic<bool> interrupt_flag{false};
}

// Those with which a user, a closing terminal, a limit or a batch system asks a program to end.
inline constexpr int interrupt_signals[]{SIGINT,  SIGTERM, SIGHUP, SIGXCPU,
                                         SIGUSR1, SIGUSR2, SIGALRM};

// From now on, those signals ask work to end. A second Ctrl-C or SIGTERM, 5 s or more later, kills.
void catch_interrupts();

// From now on, a write to a closed pipe or past a limit on the size of files fails as it does on a
// full disk, and ends nothing.
void survive_failed_writes();

inline void interrupt() { detail::interrupt_flag = true; }
inline bool interrupted() { return detail::interrupt_flag.load(std::memory_order_relaxed); }

}  // namespace journeyman
