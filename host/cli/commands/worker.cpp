#include "checks/suite.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "jobs/jobs.hpp"
#include "workers/processes.hpp"

namespace journeyman {

int worker_command(const Words& /*words*/) {
    become_worker();
    const Registry registry = load_registry();
    SearchJobs searches(registry);
    serve([&](const Json& head) {
        return conformance::is_test(head) ? conformance::carry_out(head, registry)
                                          : carry_out(head, registry, searches);
    });
    return exit_status::done;
}

}  // namespace journeyman
