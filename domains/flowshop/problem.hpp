#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace flowshop {

inline constexpr int max_jobs = 10'000;
inline constexpr int max_machines = 500;
inline constexpr int max_operations = 1'000'000;
inline constexpr int max_total_time = 2'000'000'000;

using Order = std::vector<int>;

struct Problem {
    int jobs = 0;
    int machines = 0;
    std::vector<int> times;  // Job by job.

    std::span<const int> times_of(int job) const {
        return std::span(times).subspan(job * machines, machines);
    }

    // Advances the machines' completion times past one more job.
    void append(int job, std::span<int> free_at) const {
        int done = 0;
        for (int machine = 0; const int time : times_of(job)) {
            done = std::max(done, free_at[machine]) + time;
            free_at[machine++] = done;
        }
    }

    int makespan(std::span<const int> order) const {
        std::array<int, max_machines> free_at{};
        for (const int job : order) {
            append(job, free_at);
        }
        return free_at[machines - 1];
    }
};

struct Schedule {
    Order order;
    int makespan = 0;
    bool locally_optimal = false;  // In the insertion neighbourhood.
};

}  // namespace flowshop
