#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/terminal.hpp"
#include "commands/vectors.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "store/schema.hpp"

namespace journeyman {

int version_command(const Words& words) {
    CommandLine line("--version [--json]", "Describes this build.", "  journeyman --version\n");
    line.flag("json", "print JSON").parse(words);
    line.operands(0, 0, "");
    const std::string abi = fmt::format("{}.{}", JM_ABI_MAJOR, JM_ABI_MINOR);
    const Words back_ends = jm::split(JOURNEYMAN_BACK_ENDS, ',');
    const std::size_t store = store_migrations().size();
    if (line.has("json")) {
        print(to_text({{"version", JOURNEYMAN_VERSION},
                       {"abi", abi},
                       {"store", store},
                       {"vectors", vectors_in_use()},
                       {"back_ends", back_ends}}) +
              "\n");
    } else {
        print(fmt::format("journeyman {} (ABI {}, store {})\nvectors: {}\nback ends: {}\n",
                          JOURNEYMAN_VERSION, abi, store, vectors_in_use(), join(back_ends)));
    }
    return exit_status::done;
}

}  // namespace journeyman
