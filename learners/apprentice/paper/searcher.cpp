#include "apprentice/paper/searcher.hpp"

#include "apprentice/paper/policy.hpp"

namespace apprentice::paper {
namespace {

Model model_for(const jm::SolverRequest& request) {
    if (!request.model) {
        throw jm::BadInput(
            "design=paper needs a model: record experts with 'solve --record', run "
            "'train apprentice --set design=paper --out FILE', and pass --model FILE");
    }
    return load_model(*request.model, request.brief);
}

}  // namespace

Searcher::Searcher(const jm::SolverRequest& request)
    : model_(model_for(request)),
      intensity_(request.settings.real("intensity")),
      depth_(request.settings.real("depth")) {}

void Searcher::run(jm::Search& search) const {
    constexpr jm::Slot current = 0;
    constexpr jm::Slot candidate = 1;
    const jm::Distance distance(search, JM_TABLE_POSITION_DISTANCE);
    Policy policy(model_, search.seed());

    jm::Call call(0, current, candidate);
    call.intensity = intensity_;
    call.depth = depth_;
    double cost = search.construct(current).cost;
    std::uint64_t calls = 0;
    for (; !search.done(); ++calls) {
        const std::size_t choice = policy.select();
        call.heuristic = model_.choices[choice];
        const double new_cost = search.apply(call).cost;
        const double gain = gain_of(cost, new_cost);

        const bool accepted = policy.accepts(choice, gain);
        search.judge(accepted);
        if (accepted && (gain != 0 || !search.equal(current, candidate))) {
            policy.accepted(gain, model_.uses_distance() ? distance(current, candidate) : 0);
            search.swap(current, candidate);
            cost = new_cost;
        } else {
            policy.stayed();
        }
    }
    search.note("guard_activations", static_cast<double>(policy.guard_activations()));
    search.note("guarded_share",
                static_cast<double>(policy.guarded_choices()) / std::max<std::uint64_t>(calls, 1));
}

}  // namespace apprentice::paper
