#include "report/browser.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "journeyman/base.hpp"

namespace report_test {
namespace {

// Empty if it is not installed.
std::string find_program(const std::string& name) {
    const char* folders = std::getenv("PATH");
    for (std::string path : jm::split(folders != nullptr ? folders : "", ':')) {
        if (access(path.append("/").append(name).c_str(), X_OK) == 0) {
            return path;
        }
    }
    return "";
}

}  // namespace

void Browser::SetUp() {
    if (find_program("chromium").empty() || find_program("pdftotext").empty()) {
        GTEST_SKIP() << "install chromium and poppler-utils to test the pages";
    }
}

std::string Browser::run_chromium(Texts arguments) const {
    arguments.insert(arguments.begin(),
                     {"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                      "--disable-background-networking", "--disable-component-update",
                      "--disable-sync", "--user-data-dir=" + study_.folder.path("profile"),
                      "--window-size=1400,900", "--virtual-time-budget=60000"});
    if (geteuid() == 0) {
        arguments.insert(arguments.begin(), "--no-sandbox");
    }
    return support::Process(arguments, {}, find_program("chromium")).wait().out;
}

// A window cannot be as narrow as a phone, but a frame can.
journeyman::Json Browser::probe(std::string html, const std::string& script, int width) const {
    html.insert(html.find("<title>"),
                "<script>" + support::read_file(support::build_path("tests/probe.js")) +
                    "whenLoaded(async () => {" + script + "});</script>");
    study_.folder.write("probed.html", html);
    const std::string out = run_chromium(
        {"--dump-dom", "--allow-file-access-from-files",
         "file://" + study_.folder.write(
                         "frame.html",
                         "<script>onmessage = ({data}) => document.body.textContent = data</script>"
                         "<iframe src=probed.html height=800 width=" +
                             std::to_string(width) + "></iframe>")});
    const std::size_t start = out.find("SEEN{");
    if (start == std::string::npos) {
        throw std::runtime_error("the probe did not finish");
    }
    journeyman::Json seen =
        journeyman::Json::parse(out.substr(start + 4, out.rfind('}') - start - 3));
    EXPECT_EQ(seen.at("errors"), journeyman::Json::array());
    return seen;
}

Texts Browser::printed(std::string html) const {
    html.insert(html.find("</head>"), "<style>@page { size: A4 }</style>");
    const std::string pdf = study_.folder.path("printed.pdf");
    run_chromium({"--no-pdf-header-footer", "--print-to-pdf=" + pdf,
                  "file://" + study_.folder.write("printed.html", html)});
    std::istringstream text(
        support::Process({"-raw", pdf, "-"}, {}, find_program("pdftotext")).wait().out);
    Texts pages;
    for (std::string page; std::getline(text, page, '\f');) {
        std::ranges::replace(page, '\n', ' ');
        pages.push_back(page);
    }
    return pages;
}

}  // namespace report_test
