#include "apprentice/transfer/training/instance_split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "neural/teachers.hpp"

namespace apprentice::transfer {
namespace {

constexpr std::size_t generated_instances = 72;
constexpr std::size_t taught_instances = 9;
constexpr double recording_share = 0.12;  // Of the training's time, at most.
constexpr std::size_t held_out_period = 3;

class InstanceCollector {
public:
    explicit InstanceCollector(const jm::Training& training)
        : training_(training), records_(training), practice_(training) {}

    void add_recorded() {
        for (const std::size_t run : neural::teachers_runs(training_)) {
            const jm_run_info& info = records_.info(run);
            if (info.brief->objective_count != 1) {
                training_.warn(neural::describe_run(info) +
                               " has several objectives, and is left out");
                continue;
            }
            InstanceRuns& instance = find(info.instance_hash, info.brief->signature);
            if (instance.runs.empty()) {
                instance.handle = practice_.open_recorded(run);
            }
            if (instance.handle && practice_.describe(instance.handle).objective_count != 1) {
                instance.handle = nullptr;
            }
            instance.runs.push_back(run);
        }
    }

    void add_given_or_generated() {
        for (std::size_t index = 0; index < practice_.given(); ++index) {
            add(practice_.open_given(index));
        }
        if (practice_.given() == 0 && practice_.generates()) {
            jm::Random seeds(training_.seed());
            // Recorded instances are likelier than generated ones to resemble the user's.
            const std::size_t wanted = instances_.empty() ? generated_instances : taught_instances;
            for (std::size_t count = instances_.size(); count < wanted; ++count) {
                add(practice_.generate(training_.settings().integer("size"),
                                       seeds.below(1U << 30U)));
            }
        }
    }

    // Instances are sorted by heuristic set and then by hash, so the split is stratified by set and
    // does not depend on the order of the records.
    InstanceSplit split() const {
        InstanceSplit split;
        std::map<std::string, std::size_t> counts;
        std::map<std::string, Part> parts;
        for (const auto& [key, found] : instances_) {
            InstanceRuns& instance = split.emplace_back(found);
            const std::size_t place = instance.handle ? counts[instance.signature]++ : 0;
            const Part part = place % held_out_period != 1         ? Part::training
                              : place % (2 * held_out_period) == 1 ? Part::validation
                                                                   : Part::test;
            instance.part = parts.try_emplace(instance.hash, part).first->second;
        }
        return split;
    }

private:
    InstanceRuns& find(jm_text hash, jm_text signature) {
        const InstanceRuns blank{
            std::string(jm::view(hash)), std::string(jm::view(signature)), {}, {}};
        return instances_.try_emplace({blank.signature, blank.hash}, blank).first->second;
    }

    void add(const jm::Practice::Exercise& handle) {
        const jm_exercise_info info = practice_.describe(handle);
        if (info.objective_count != 1) {
            throw jm::BadInput(fmt::format("the apprentice trains on one objective, and {} has {}",
                                           jm::view(info.name), info.objective_count));
        }
        find(info.hash, info.signature).handle = handle;
    }

    const jm::Training& training_;
    jm::Records records_;
    jm::Practice practice_;
    std::map<std::pair<std::string, std::string>, InstanceRuns> instances_;
};

void require_both_sides(const InstanceSplit& split) {
    for (const Part part : {Part::training, Part::validation}) {
        if (std::ranges::none_of(split, [&](const InstanceRuns& instance) {
                return instance.handle && instance.part == part;
            })) {
            throw jm::BadInput(
                "training needs two instances of a domain, one to learn on and one to hold out; "
                "record experts on them with 'solve --record', give --instances, or name a "
                "--domain "
                "that generates them");
        }
    }
}

void record_teachers(const jm::Training& training, InstanceSplit& split) {
    std::vector<std::string> teachers = neural::named_teachers(training);
    if (teachers.empty()) {
        teachers = {"adaphh", "fsils", "mshh", "sshh", "tsils"};
    }
    const std::size_t count = std::min(split.size(), taught_instances);
    const double most_seconds =
        recording_share * training.seconds() / static_cast<double>(count * teachers.size());
    for (std::size_t index = 0; index < count; ++index) {
        // On a busy machine the searches take longer than their CPU time. The first two instances
        // are one to learn on and one to hold out.
        if (index >= 2 && training.elapsed() > 2 * recording_share * training.seconds()) {
            return;
        }
        InstanceRuns& instance = split[index];
        if (!instance.runs.empty() || instance.part == Part::test) {
            continue;
        }
        training.progress("recording teachers", static_cast<double>(index) / count);
        for (const std::string& teacher : teachers) {
            if (training.should_stop()) {
                throw jm::Halt(JM_STOP);
            }
            jm::Practice::Request request = training_search(training, training.seed());
            request.solver = teacher;
            request.record = true;
            request.seconds = std::min(request.seconds, most_seconds);
            instance.runs.push_back(jm::Practice(training).practise(instance.handle, request));
        }
    }
}

}  // namespace

jm::Practice::Request training_search(const jm::Training& training, std::uint64_t seed) {
    const jm::Settings settings = training.settings();
    jm::Practice::Request request;
    request.seed = seed;
    request.seconds = settings.real("search_time");
    request.steps = settings.has("search_steps") ? settings.integer("search_steps") : 0;
    return request;
}

bool imitates(const jm::Training& training) {
    return training.settings().boolean("imitate") && !training.checkpoint();
}

InstanceSplit split_instances(const jm::Training& training) {
    InstanceCollector collector(training);
    collector.add_recorded();
    collector.add_given_or_generated();
    InstanceSplit split = collector.split();
    if (split.empty() && jm::Records(training).count() > 0) {
        neural::require_teachers(training);
    }
    require_both_sides(split);
    if (!imitates(training)) {
        return split;
    }
    record_teachers(training, split);
    neural::require_teachers(training);
    return split;
}

}  // namespace apprentice::transfer
