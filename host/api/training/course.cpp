#include "training/course.hpp"

#include <algorithm>
#include <iterator>

#include "common/output_files.hpp"

namespace journeyman {
namespace {

TrainingRequest read_request(const Registry& registry, const TrainingOrder& order) {
    TrainingRequest request;
    request.learner = &registry.learner(order.learner);
    request.settings = Settings(request.learner->other_parameters());
    request.seed = order.seed;
    request.seconds = order.seconds;
    request.model_path = order.out;
    request.checkpoint_path = with_suffix(order.out, ".checkpoint");
    if (!order.from.empty()) {
        request.from = read_file(order.from);
    }
    request.shipped = shipped_model(registry, request.learner->name());
    if (order.resume) {
        request.checkpoint = read_file(request.checkpoint_path);
    }
    return request;
}

// Also gives the learner its settings, which share their assignments with the domain's.
Curriculum read_curriculum(const Registry& registry, const TrainingOrder& order,
                           Settings& training) {
    Curriculum curriculum;
    curriculum.instances = read_files(order.instances);
    std::vector<Scope> scopes{{"solver", &training}};
    if (!order.domain.empty() || !order.instances.empty()) {
        std::vector<InputFile> first;
        if (!order.instances.empty()) {
            first.push_back(curriculum.instances.front());
        }
        curriculum.domain = &choose_domain(registry, order.domain, first);
        curriculum.domain_settings = Settings(curriculum.domain->parameters());
        curriculum.generator_settings = Settings(curriculum.domain->other_parameters());
        scopes.push_back({"domain", &curriculum.domain_settings});
        scopes.push_back({"generator", &curriculum.generator_settings, true});
    }
    assign(order.assignments, scopes);
    return curriculum;
}

}  // namespace

Course prepare_course(const Registry& registry, const TrainingOrder& order,
                      const std::string& database) {
    Course course{read_request(registry, order), {}};
    course.curriculum = read_curriculum(registry, order, course.request.settings);

    std::vector<std::string> inputs = order.instances;
    inputs.push_back(database);
    for (const Settings* settings :
         {&course.request.settings, &course.curriculum.domain_settings}) {
        std::ranges::copy(settings->file_names(), std::back_inserter(inputs));
    }
    check_model_output(course.request.model_path, inputs);
    check_model_output(course.request.checkpoint_path, inputs);
    return course;
}

}  // namespace journeyman
