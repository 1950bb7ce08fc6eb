#include "workers/cores.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <set>

#include "common/text.hpp"
#include "journeyman/base.hpp"

namespace journeyman {
namespace {

std::vector<int> affinity() {
    std::array<cpu_set_t, 16> mask{};  // One holds only 1,024 cores.
    sched_getaffinity(0, sizeof mask, mask.data());
    std::vector<int> allowed;
    for (int core = 0; core < CPU_SETSIZE * std::ssize(mask); ++core) {
        if (CPU_ISSET_S(core, sizeof mask, mask.data())) {
            allowed.push_back(core);
        }
    }
    return allowed;
}

// In whole cores, and at least one. Zero where there is no quota, which the files give as "max" or
// -1.
std::size_t quota_of(const std::string& group) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group + "/cpu.max") >> quota >> period)) {
        std::ifstream(group + "/cpu.cfs_quota_us") >> quota;
        std::ifstream(group + "/cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::max<std::int64_t>(quota / period, 1) : 0;
}

// Each line is NUMBER:CONTROLLERS:PATH, without controllers in version 2 of control groups.
void find_quota(const std::string& root, Cores& cores) {
    std::ifstream lines(root + "/proc/self/cgroup");
    for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                                std::getline(lines, controllers, ':') &&
                                                std::getline(lines, path);) {
        if (!controllers.empty() && !contains(jm::split(controllers, ','), "cpu")) {
            continue;
        }
        const std::string mount = root + "/sys/fs/cgroup" + (controllers.empty() ? "" : "/cpu");
        for (std::filesystem::path group = path;; group = group.parent_path()) {
            const std::size_t quota = quota_of(mount + group.string());
            if (quota != 0 && (cores.group.empty() || quota <= cores.quota)) {
                cores.group = group;
                cores.quota = quota;
            }
            if (!group.has_relative_path()) {
                break;
            }
        }
    }
}

}  // namespace

Cores own_cores(const std::string& root) {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    Cores cores{name.data(), affinity(), "", 0};
    find_quota(root, cores);
    return cores;
}

std::vector<std::size_t> with_own_cores(const std::vector<Cores>& processes, std::size_t threads) {
    // Those with the least choice choose first.
    std::vector<std::size_t> order(processes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t p) { return processes[p].allowed.size(); });

    std::map<std::string, std::set<int>> taken;
    std::map<std::pair<std::string, std::string>, std::size_t> spent;
    std::vector<std::size_t> chosen;
    for (const std::size_t process : order) {
        const auto& [machine, allowed, group, quota] = processes[process];
        std::vector<int> free;
        std::ranges::set_difference(allowed, taken[machine], std::back_inserter(free));
        std::size_t& used = spent[{machine, group}];
        if (free.size() >= threads && (group.empty() || used + threads <= quota)) {
            taken[machine].insert(free.begin(), free.begin() + threads);
            used += threads;
            chosen.push_back(process);
        }
    }
    return chosen;
}

}  // namespace journeyman
