#include "recorded_training.hpp"

#include <algorithm>

#include "apprentice/paper/training/train.hpp"

namespace toy {
namespace {

RecordedTraining& room(void* host) { return *static_cast<RecordedTraining*>(host); }

const jm_training_records records{
    sizeof records, [](void* host) -> std::uint64_t { return room(host).runs.size(); },
    [](void* host, std::uint64_t run) -> const jm_run_info* { return &room(host).runs[run]; },
    [](void* host, std::uint64_t run, std::uint64_t first, jm_steps* steps) -> jm_status {
        *steps = room(host).recorded[run].batch(first, 1000);
        return JM_OK;
    }};

jm_training host_functions() {
    jm_training training{};
    training.size = sizeof training;
    training.should_stop = [](void* host) -> std::uint32_t { return room(host).stopped ? 1 : 0; };
    training.progress = [](void* host, jm_text activity, double) {
        room(host).stopped |= jm::view(activity) == room(host).stop_at;
    };
    training.metric = [](void*, jm_text, double) {};
    training.warn = [](void* host, jm_text text) {
        room(host).warnings.emplace_back(jm::view(text));
    };
    training.save_model = [](void* host, jm_text content) -> jm_status {
        room(host).model = jm::view(content);
        return JM_OK;
    };
    training.report = [](void* host, jm_text json, jm_text text) -> jm_status {
        room(host).json = jm::view(json);
        room(host).text = jm::view(text);
        return JM_OK;
    };
    training.table = [](void*, jm_text name) -> const void* {
        return jm::view(name) == JM_TABLE_RECORDS ? &records : nullptr;
    };
    return training;
}

}  // namespace

void Steps::add(Heuristic chosen, double gain, double moved, std::uint8_t judged) {
    window.push_back(current_window);
    heuristic.push_back(chosen);
    verdict.push_back(judged);
    cost_before.push_back(5000);
    cost_after.push_back(5000 - gain);
    position_distance.push_back(moved);
}

jm_steps Steps::batch(std::size_t first, std::size_t most) const {
    jm_steps steps{};
    steps.size = sizeof steps;
    steps.count = std::min(most, window.size() - first);
    steps.window = window.data() + first;
    steps.heuristic = heuristic.data() + first;
    steps.verdict = verdict.data() + first;
    steps.cost_before = cost_before.data() + first;
    steps.cost_after = cost_after.data() + first;
    steps.distance = steps.position_distance = position_distance.data() + first;
    return steps;
}

jm_run_info& RecordedTraining::add_run(const char* teacher, const char* instance,
                                       const Steps& steps) {
    recorded.push_back(steps);
    jm_run_info& run = runs.emplace_back();
    run.size = sizeof run;
    run.brief = &briefs.emplace_back(brief);
    run.heuristic_names = names.data();
    run.domain = jm::text("toy");
    run.heuristic_set = jm::text("classic");
    run.instance = run.instance_hash = jm::text(instance);
    run.solver = jm::text(teacher);
    run.recorded_steps = steps.window.size();
    return run;
}

void RecordedTraining::train() {
    std::vector<jm_setting> items{
        {sizeof(jm_setting), 1, jm::text("teachers"), jm::text(teachers), 0, {}}};
    for (const auto& [key, number] : settings) {
        items.push_back({sizeof(jm_setting), 1, jm::text(key), {}, number, {}});
    }
    const jm_file earlier{jm::text("earlier"), jm::text(from)};

    jm_training training = host_functions();
    training.host = this;
    training.settings = {items.data(), items.size()};
    training.seed = seed;
    training.seconds = jm::infinity;
    training.from = from.empty() ? nullptr : &earlier;
    apprentice::paper::train(jm::Training(training));
}

}  // namespace toy
