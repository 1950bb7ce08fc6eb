// journeyman-mpi: `experiment` over the ranks of an MPI job. It is a program of its own, so that
// `journeyman` starts without MPI's libraries.
#include <fmt/format.h>
#include <mpi.h>

#include <cstdlib>
#include <optional>

#include "commands/commands.hpp"
#include "commands/experiment.hpp"
#include "commands/interrupt.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "formats/text.hpp"
#include "loader/crash_guard.hpp"
#include "mpi/ranks.hpp"
#include "workers/processes.hpp"

namespace {

using namespace journeyman;

// Started by a launcher that its library cannot talk to, each process takes itself for the only
// one.
void check_launcher() {
    // Of several launchers within each other, the first of these is the innermost.
    for (const char* count : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE",
                              "MPI_LOCALNRANKS", "PALS_LOCAL_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        const char* value = std::getenv(count);
        if (value == nullptr) {
            continue;
        }
        if (formats::to_number(value).value_or(1) > 1) {
            throw BadInput(fmt::format(
                "the launcher started several processes ({}={}), but MPI sees this one alone. Use "
                "the mpirun of the MPI that journeyman-mpi was built with, or srun --mpi=pmix",
                count, value));
        }
        return;
    }
}

int coordinate(const Words& words, int ranks) {
    std::optional<Ranks> others;
    return exit_status_of([&] {
        others.emplace(ranks - 1);
        if (ranks == 1) {
            check_launcher();
        }
        if (words.empty() || words.front() != "experiment") {
            throw BadInput(
                "journeyman-mpi has one command, 'experiment'; use journeyman for the others");
        }
        return run_experiment({words.begin() + 1, words.end()}, ranks > 1 ? &*others : nullptr);
    });
}

int relay() {
    catch_interrupts();  // Rank 0 says when to stop.
    const int status = exit_status_of([] {
        relay_jobs(program_path());
        return exit_status::done;
    });
    return status == exit_status::done ? status : MPI_Abort(MPI_COMM_WORLD, status);
}

}  // namespace

int main(int argc, char** argv) {
    catch_crashes(argv);
    const Words words(argv + 1, argv + argc);
    if (!words.empty() && (words.front() == worker_command_name || words.front() == "--version")) {
        return dispatch(words);
    }
    survive_failed_writes();
    // A library that crashes while it loads restarts the program, which MPI would not survive.
    exit_status_of(
        [] { return static_cast<int>(Registry::load(program_prefix()).plugins().size()); });
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const int status = rank == 0 ? coordinate(words, ranks) : relay();
    MPI_Finalize();
    return status;
}
