#pragma once

#include <memory>
#include <set>
#include <string>

#include "scheduling/jobs.hpp"

namespace journeyman {

// A worker's side of the jobs that concern a search. It keeps the last instance loaded, since the
// next job is likely to be on the same.
class SearchJobs {
public:
    explicit SearchJobs(const Registry& registry) : registry_(registry) {}

    Message list(const ListJob& job);
    Message check(const CheckJob& job);
    Message run(const RunJob& job);

private:
    void fetch(const InstanceSource& source);
    std::shared_ptr<const Instance> load(Settings settings);
    CheckedRun check_options(const CheckJob& job, std::uint64_t seed);
    std::shared_ptr<const PreparedRun> prepare(const CheckJob& job, std::uint64_t seed);

    const Registry& registry_;
    Json source_;
    const Plugin* domain_ = nullptr;
    std::vector<InputFile> files_;
    std::shared_ptr<const Instance> instance_;
    std::set<std::string> sent_;  // Hashes of files and models.
};

}  // namespace journeyman
