// Workbooks for tests to read.
#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace support {

using Parts = std::map<std::string, std::string>;

// A ZIP archive whose members are stored as they are.
inline std::string zip(const Parts& parts) {
    const auto bytes = [](std::uint64_t value, int count) {
        std::string text;
        for (; count > 0; --count, value >>= 8) {
            text += static_cast<char>(value);
        }
        return text;
    };
    std::string members;
    std::string directory;
    for (const auto& [name, content] : parts) {
        boost::crc_32_type sum;
        sum.process_bytes(content.data(), content.size());
        const std::string facts = bytes(20, 10) + bytes(sum.checksum(), 4) +
                                  bytes(content.size(), 4) + bytes(content.size(), 4) +
                                  bytes(name.size(), 4);
        directory.append("PK\1\2").append(bytes(20, 2)).append(facts).append(bytes(0, 10));
        directory.append(bytes(members.size(), 4)).append(name);
        members.append("PK\3\4").append(facts).append(name).append(content);
    }
    return members + directory + "PK\5\6" + bytes(0, 4) + bytes(parts.size(), 2) +
           bytes(parts.size(), 2) + bytes(directory.size(), 4) + bytes(members.size(), 4) +
           bytes(0, 2);
}

// From each sheet's name and what its element <worksheet> holds. The styles from 1 are h:mm,
// h:mm:ss, a date, a date with its time, [h]:mm, 0000 and 0.0 "hours". The first sheet is in the
// last part, as after it has been moved.
inline Parts workbook_parts(const std::vector<std::pair<std::string, std::string>>& sheets) {
    Parts parts{
        {"_rels/.rels",
         R"(<Relationships><Relationship Id="a" Type="r/officeDocument" Target="/xl/workbook.xml"/></Relationships>)"},
        {"xl/styles.xml",
         R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\ hh:mm"/>
            <numFmt numFmtId="165" formatCode="[h]:mm"/><numFmt numFmtId="166" formatCode="0000"/>
            <numFmt numFmtId="167" formatCode="0.0 &quot;hours&quot;"/></numFmts><cellXfs>
            <xf numFmtId="0"/><xf numFmtId="20"/><xf numFmtId="21"/><xf numFmtId="14"/>
            <xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/>
            </cellXfs></styleSheet>)"},
        {"xl/strings.xml", R"(<sst><si><t>A &amp; "B"</t></si>
            <si><r><t>Café</t></r><r><t xml:space="preserve"> </t></r><r><t>Lune</t></r><rPh><t>kafe</t></rPh></si>
            <si><t>one_x000D_two</t></si></sst>)"}};
    std::string listed;
    std::string related = R"(<Relationship Id="s" Type="r/styles" Target="styles.xml"/>
                             <Relationship Id="t" Type="r/sharedStrings" Target="strings.xml"/>)";
    for (std::size_t left = sheets.size(); const auto& [name, content] : sheets) {
        const std::string id = "sheet" + std::to_string(left--);
        listed.append("<sheet name='")
            .append(name)
            .append("' sheetId='9' r:id='")
            .append(id)
            .append("'/>");
        related.append("<Relationship Id='")
            .append(id)
            .append("' Type='r/worksheet' Target='worksheets/");
        related.append(id).append(".xml'/>");
        parts["xl/worksheets/" + id + ".xml"] = "<worksheet>" + content + "</worksheet>";
    }
    parts["xl/workbook.xml"] = "<workbook><sheets>" + listed + "</sheets></workbook>";
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + related + "</Relationships>";
    return parts;
}

// From each sheet's name and its cells as text, with commas between them and no quotes.
inline std::string workbook(std::vector<std::pair<std::string, std::string>> sheets) {
    for (auto& [name, content] : sheets) {
        const std::string opening = "<c t='inlineStr'><is><t>";
        std::string rows = "<sheetData><row>" + opening;
        for (const char c : content) {
            rows += c == ','    ? "</t></is></c>" + opening
                    : c == '\n' ? "</t></is></c></row><row>" + opening
                                : std::string(1, c);
        }
        content = rows + "</t></is></c></row></sheetData>";
    }
    return zip(workbook_parts(sheets));
}

}  // namespace support
