#include "java/instance_file.hpp"

#include <algorithm>
#include <limits>

#include "formats/text.hpp"
#include "formats/toml_value.hpp"

namespace java {
namespace {

using formats::TomlValue;

constexpr std::size_t max_bytes = 1 << 16;

// A text, or the items of a list.
std::string joined(const TomlValue& value, char separator) {
    std::string text;
    for (const TomlValue* item : value.items()) {
        text += item->spelled() + separator;
    }
    text.pop_back();
    return text;
}

}  // namespace

// Also where the line is no valid TOML, so that the parser can say what is wrong.
bool is_instance_file(jm::File file) {
    for (std::string_view rest = formats::without_bom(file.content.substr(0, max_bytes));
         !rest.empty();) {
        const std::string_view whole = formats::take_line(rest);
        std::string line = formats::lower(whole.substr(0, whole.find('#')));
        std::erase_if(line, [](char c) { return !(c >= 'a' && c <= 'z') && c != '[' && c != '='; });
        if (line == "domain=java" || line.starts_with('[')) {
            return line == "domain=java";
        }
    }
    return false;
}

InstanceFile read_instance_file(jm::File file) {
    if (file.content.size() > max_bytes) {
        throw jm::BadInput(std::string(file.name) +
                           ": larger than the limit of 64 KiB for a file that names a Java domain");
    }
    const TomlValue root = TomlValue::parse({file.name, formats::checked_text(file)});
    root.allow_only({"domain", "classpath", "class", "arguments", "instance"});
    if (formats::lower(root.text_or("domain", "java")) != "java") {
        root.need("domain").fail("`domain` must be \"java\"");
    }
    InstanceFile read{joined(root.need("classpath"), ':'), root.need("class").text(), "", {}};
    if (const TomlValue* arguments = root.find("arguments")) {
        read.arguments = joined(*arguments, ',');
    }
    if (const TomlValue* instances = root.find("instance")) {
        for (const TomlValue* item : instances->items()) {
            const auto number = static_cast<int>(item->whole(0, std::numeric_limits<int>::max()));
            if (std::ranges::count(read.instances, number) > 0) {
                item->fail("the instance " + item->spelled() + " is listed twice");
            }
            read.instances.push_back(number);
        }
    }
    return read;
}

}  // namespace java
