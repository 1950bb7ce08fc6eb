#include "jobs/jobs.hpp"

#include <filesystem>

#include "jobs/training_job.hpp"

namespace journeyman {

Message carry_out(const Json& head, const Registry& registry, SearchJobs& searches) {
    std::filesystem::current_path(head["folder"].get<std::string>());
    const Json& job = head["job"];
    if (head["kind"] == ListJob::kind) {
        return searches.list(job.get<ListJob>());
    }
    if (head["kind"] == CheckJob::kind) {
        return searches.check(job.get<CheckJob>());
    }
    if (head["kind"] == RunJob::kind) {
        return searches.run(job.get<RunJob>());
    }
    return train(registry, job.get<TrainJob>());
}

}  // namespace journeyman
