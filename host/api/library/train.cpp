#include "library/train.hpp"

#include "output/overwriting.hpp"
#include "store/run_description.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

RunFilter filter_of(const RecordChoice& choice, const InstanceSet& instance_set) {
    RunFilter filter;
    filter.tags = choice.tags;
    filter.domain = instance_set.domain != nullptr ? instance_set.domain->name() : "";
    for (const Settings::Entry& entry : instance_set.domain_settings.entries()) {
        if (entry.given) {
            filter.domain_settings[entry.parameter.key] = stored_value(entry);
        }
    }
    return filter;
}

}  // namespace

TrainingResult train(const Registry& registry, const TrainingOptions& options,
                     const RecordChoice& records, const Control<TrainingStatus>& control) {
    PreparedTraining prepared = prepare_training(registry, options, records.database);
    check_overwriting({options.out}, registry.prefix());
    return Train(registry, std::move(prepared), records, control).run();
}

Train::Train(const Registry& registry, PreparedTraining prepared, const RecordChoice& choice,
             Control<TrainingStatus> control)
    : control_(std::move(control)) {
    if (!choice.database.empty()) {
        database_ = open_store(choice.database);
        if (choice.runs) {
            for (const std::int64_t run : *choice.runs) {
                records_.add(*database_, run);
            }
        } else {
            records_.add_recorded(*database_, filter_of(choice, prepared.instance_set));
        }
    }
    practice_.emplace(registry, *prepared.request.learner, std::move(prepared.instance_set),
                      control_.cancellation);
    prepared.request.cancellation = control_.cancellation;
    prepared.request.warn = [this](std::string_view warning) {
        if (control_.warn) {
            control_.warn(std::string(warning));
        }
    };
    training_.emplace(std::move(prepared.request), records_, *practice_);
}

TrainingResult Train::run() {
    const std::jthread reporter = control_.report_progress([this] { return training_->status(); });
    return training_->run();
}

}  // namespace journeyman
