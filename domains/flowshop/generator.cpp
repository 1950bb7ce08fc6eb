#include "flowshop/generator.hpp"

#include <fmt/ranges.h>

#include "flowshop/reader.hpp"
#include "journeyman/base.hpp"
#include "journeyman/random.hpp"

namespace flowshop {

std::string generate(std::uint64_t jobs, int machines, std::uint64_t seed, Kind kind) {
    if (jobs > max_jobs || jobs * machines > max_operations) {
        throw jm::BadInput(fmt::format("flowshop takes at most {} jobs, and {} jobs times machines",
                                       max_jobs, max_operations));
    }
    jm::Random random(seed);
    // Each job or each machine has a band of times, whose middle is drawn.
    const int spread = kind == Kind::uniform ? 49 : random.between(15, 35);
    std::vector<int> middles(kind == Kind::job_correlated ? jobs : machines);
    for (int& middle : middles) {
        middle = random.between(1 + spread, 99 - spread);
    }
    std::string text = fmt::format("{}: {}, seed {}\n", rows_are_machines,
                                   jm::split(kind_names)[static_cast<int>(kind)], seed);
    text += fmt::format("{} {}\n", jobs, machines);
    std::vector<int> times(jobs);
    for (int machine = 0; machine < machines; ++machine) {
        for (int job = 0; job < std::ssize(times); ++job) {
            times[job] = middles[kind == Kind::job_correlated ? job : machine] +
                         random.between(-spread, spread);
        }
        text += fmt::format("{:2}\n", fmt::join(times, " "));
    }
    return text;
}

}  // namespace flowshop
