#include "library/train.hpp"

#include "output/overwriting.hpp"
#include "store/run_description.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

RunFilter filter_of(const RecordChoice& choice, const Curriculum& curriculum) {
    RunFilter filter;
    filter.tags = choice.tags;
    filter.domain = curriculum.domain != nullptr ? curriculum.domain->name() : "";
    for (const Settings::Entry& entry : curriculum.domain_settings.entries()) {
        if (entry.given) {
            filter.domain_settings[entry.parameter.key] = stored_value(entry);
        }
    }
    return filter;
}

}  // namespace

TrainingResult train(const Registry& registry, const TrainingOrder& order,
                     const RecordChoice& records, const Control<TrainingStatus>& control) {
    Course course = prepare_course(registry, order, records.database);
    check_overwriting({order.out}, registry.prefix());
    return Train(registry, std::move(course), records, control).run();
}

Train::Train(const Registry& registry, Course course, const RecordChoice& choice,
             Control<TrainingStatus> control)
    : control_(std::move(control)) {
    if (!choice.database.empty()) {
        database_ = open_store(choice.database);
        if (choice.runs) {
            for (const std::int64_t run : *choice.runs) {
                records_.add(*database_, run);
            }
        } else {
            records_.add_recorded(*database_, filter_of(choice, course.curriculum));
        }
    }
    practice_.emplace(registry, *course.request.learner, std::move(course.curriculum),
                      control_.cancellation);
    course.request.cancellation = control_.cancellation;
    course.request.warn = [this](std::string_view warning) {
        if (control_.warn) {
            control_.warn(std::string(warning));
        }
    };
    training_.emplace(std::move(course.request), records_, *practice_);
}

TrainingResult Train::run() {
    const std::jthread reporter = control_.report_progress([this] { return training_->status(); });
    return training_->run();
}

}  // namespace journeyman
