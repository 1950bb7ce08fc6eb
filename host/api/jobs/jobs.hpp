#pragma once

#include "jobs/search_jobs.hpp"

namespace journeyman {

// Does one of an experiment's jobs, in a worker process.
Message carry_out(const Json& head, const Registry& registry, SearchJobs& searches);

}  // namespace journeyman
