#include "output/result_json.hpp"

#include "common/json.hpp"

namespace journeyman {
namespace {

// A front's members can run to hundreds of megabytes, so they are spliced in as text.
void append_solution(std::string& text, const Instance& instance, const Solution& solution) {
    text += to_text({{"objectives", instance.natural(solution.objectives)}, {"feasible", true}});
    const std::string members = solution.owner->json(solution);
    if (members.find('"') != std::string::npos) {
        text.back() = ',';
        text.append(members, 1, members.rfind('}'));
    }
}

}  // namespace

void write_result_json(const PreparedRun& prepared, const RunResult& result, const Append& append) {
    const Instance& instance = *prepared.instance;
    Json head{{"domain", instance.domain().name()},
              {"instance", instance.name()},
              {"solver", prepared.named->choice().plugin->name()},
              {"seed", prepared.options.seed},
              {"threads", prepared.threads()},
              {"seconds", result.seconds},
              {"steps", result.steps},
              {"ended_by", name_of(result.stop_reason)},
              {"grants", prepared.named->solver_view().grants()}};
    for (const ObjectiveInfo& objective : instance.objectives()) {
        head["objective_info"].push_back({{"name", objective.name},
                                          {"unit", objective.unit},
                                          {"sense", objective.maximised ? "max" : "min"}});
    }
    for (const auto& [name, note] : result.statistics.notes()) {
        head["notes"][name] = {{"count", note.count}, {"last", note.last}};
    }
    for (const PreferenceAnswer& answer : result.answers) {
        head["by_preference"].push_back(
            {{"weights", answer.weights}, {"objectives", instance.natural(answer.objectives)}});
    }
    std::string text = to_text(head);
    text.back() = ',';
    text += "\"solutions\":[";
    for (const SolutionPointer& solution : result.solutions) {
        text += &solution == result.solutions.data() ? "" : ",";
        append_solution(text, instance, *solution);
        append(text);
        text.clear();
    }
    append(text + "]}\n");
}

std::string result_json(const PreparedRun& prepared, const RunResult& result) {
    std::string text;
    write_result_json(prepared, result, [&](std::string_view piece) { text += piece; });
    return text;
}

}  // namespace journeyman
