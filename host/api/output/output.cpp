#include "output/output.hpp"

#include <algorithm>
#include <iterator>

#include "common/output_files.hpp"

namespace journeyman {

void check_outputs(const PreparedRun& prepared, const Output& output, const std::string& database) {
    std::vector<std::string> inputs = prepared.instance->file_names();
    for (const Settings* settings :
         {&prepared.instance->settings(), &prepared.named->choice().settings,
          &prepared.root().choice().settings}) {
        std::ranges::copy(settings->file_names(), std::back_inserter(inputs));
    }
    if (const std::optional<InputFile>& model = prepared.named->choice().model) {
        inputs.push_back(model->name);
    }
    if (!database.empty()) {
        check_database_output(database, inputs);
        inputs.push_back(database);
    }
    // Improving the start in place is allowed, unless points of a front would be dropped.
    const std::string start = prepared.options.start ? prepared.options.start->name : "";
    std::vector<PlannedOutput> files = output.files();
    for (PlannedOutput& file : files) {
        if (!is_same_file(file.path, start)) {
            continue;
        }
        if (extension_of(file.path) != extension_of(start)) {
            inputs.push_back(start);
        } else if (prepared.start_front.empty()) {
            file.is_own = [](std::string_view) { return true; };
        } else if (prepared.archive_cap() != 0) {
            file.most_points = std::min(file.most_points, prepared.archive_cap());
        }
    }
    check_planned_outputs(files, inputs, prepared.registry.prefix());
}

}  // namespace journeyman
