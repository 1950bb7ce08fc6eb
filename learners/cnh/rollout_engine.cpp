#include "cnh/rollout_engine.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace cnh {

void RolloutRequest::enable_sampling(jm::Random& random) {
    uniform_draws.resize(starts.size() * task.most_steps());
    std::ranges::generate(uniform_draws,
                          [&] { return static_cast<float>(random.next() >> 40) * 0x1.0p-24F; });
}

std::span<const Rollouts> RolloutEngine::build(std::span<const RolloutRequest> requests) {
    const auto shape = [&](std::size_t index) {
        const RolloutRequest& request = requests[index];
        return std::tuple(request.task.nodes, request.starts.size(), request.uniform_draws.size());
    };
    built_.resize(requests.size());
    for (std::size_t first = 0, last = 0; first < requests.size(); first = last) {
        const std::size_t end =
            std::min(requests.size(), first + batch_size(requests[first].task.nodes));
        for (; last < end && shape(last) == shape(first); ++last) {
            built_[last].sequences.resize(requests[last].starts.size());
            built_[last].log_likelihoods.assign(requests[last].starts.size(), 0);
        }
        build_batch(requests.subspan(first, last - first),
                    std::span(built_).subspan(first, last - first));
    }
    return built_;
}

void refuse_overflow() {
    throw jm::BadInput("the model's weights are so large that its scores overflow");
}

std::vector<std::size_t> draw_starts(const Task& task, std::size_t count, jm::Random& random) {
    std::vector<std::size_t> starts(task.customers());
    std::iota(starts.begin(), starts.end(), task.first_customer());
    random.shuffle(starts);
    starts.resize(std::min(count, starts.size()));
    return starts;
}

}  // namespace cnh
