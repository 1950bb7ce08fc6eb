#include "search/strategy.hpp"

#include <fmt/format.h>

#include "common/hash.hpp"
#include "loader/abi_sizes.hpp"
#include "loader/hang_guard.hpp"

namespace journeyman {

Strategy::Strategy(SolverChoice choice, const Instance& instance, const Permissions& permissions,
                   bool sees_one_objective)
    : choice_(std::move(choice)),
      solver_view_(instance, *choice_.plugin, permissions, sees_one_objective),
      handle_(nullptr, choice_.plugin->solver().destroy) {
    const Plugin& plugin = *choice_.plugin;
    const bool single = solver_view_.brief().objective_count == 1;
    if ((plugin.solver().traits & (single ? JM_SINGLE_OBJECTIVE : JM_MULTI_OBJECTIVE)) == 0) {
        throw BadInput(fmt::format("the solver '{}' works on {}, and this search has {}",
                                   plugin.name(), single ? "several objectives" : "one objective",
                                   solver_view_.brief().objective_count));
    }
    const std::vector<jm_setting> items = choice_.settings.view();
    const jm_file model = choice_.model ? choice_.model->view() : jm_file{};
    const jm_solver_request request{sizeof request,
                                    &solver_view_.brief(),
                                    {items.data(), items.size()},
                                    choice_.model ? &model : nullptr,
                                    plugin.user()};
    PluginError error = plugin.error();
    const PluginCall call(error.culprit());
    jm_strategy* created = nullptr;
    error.check(plugin.solver().create(&request, &created, error.sink()));
    handle_.reset(created);
    if (const auto hash = later_member(plugin.solver(), &jm_solver::inputs_hash)) {
        error.check(hash(created, jm::append_to(inputs_hash_), error.sink()));
    }
}

std::string Strategy::hash() const {
    const std::string& own = choice_.plugin->hash();
    return inputs_hash_.empty() ? own : hash_of_pieces({own, inputs_hash_});
}

}  // namespace journeyman
