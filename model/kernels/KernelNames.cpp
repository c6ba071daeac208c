#include "model/kernels/KernelNames.h"

#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>
#include <stdexcept>

// Without this, libiberty declares basename() in a way that glibc's declaration contradicts.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

namespace benchtrail {
namespace {

/// The demangler's stack use grows with the symbol's length.
constexpr std::size_t longestSymbol = 16UL << 10U;
/// Back references let a short symbol stand for a name of any length.
constexpr std::size_t longestName = 128UL << 10U;

void appendPiece(const char *piece, std::size_t size, void *text)
{
    std::string &name = *static_cast<std::string *>(text);
    if (name.size() > longestName)
        throw std::length_error("the name is too long"); // the demangler holds nothing to free
    name.append(piece, size);
}

bool isDimension(std::string_view word)
{
    return word == "D" || (!word.empty() && std::ranges::all_of(word, isDigit));
}

void splitDescription(DispatchName &name)
{
    std::vector<std::string> operation;
    std::vector<std::string> dimensions;
    std::vector<std::string> types;
    for (const std::string_view word : split(name.description, '_')) {
        if (!dimensions.empty()) {
            types.emplace_back(word);
        } else if (!isDimension(word.substr(0, word.find('x')))) {
            operation.emplace_back(word);
        } else {
            for (const std::string_view part : split(word, 'x'))
                (types.empty() && isDimension(part) ? dimensions : types).emplace_back(part);
        }
    }
    name.operation = joined(operation, "_");
    name.shape = joined(dimensions, "x");
    name.types = joined(types, "_");
}

/// Such as _INTERNAL_b375ff90_…, CUB_200700_900_NS or ROCPRIM_400000_NS.
bool isUnstableNamespace(std::string_view word)
{
    return word.starts_with("_INTERNAL_") || word.starts_with("_GLOBAL__N_")
           || (std::ranges::any_of(word, isDigit)
               && (word.ends_with("_NS") || word.starts_with("CUB_")));
}

std::string withoutSignature(std::string name)
{
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    for (std::size_t at = name.find(anonymous); at != std::string::npos;
         at = name.find(anonymous, at))
        name.erase(at, anonymous.size());
    if (name.starts_with("void "))
        name.erase(0, std::string_view("void ").size());
    int depth = 0;
    for (std::size_t i = name.ends_with(')') ? name.size() : 0; i-- > 1;) {
        depth += name[i] == ')' ? 1 : name[i] == '(' ? -1 : 0;
        if (depth == 0)
            return name.substr(0, i);
    }
    return name;
}

} // namespace

std::optional<DispatchName> parseDispatchName(std::string_view symbol)
{
    static const Pattern parts(
        R"(^(?:(_initializer)_(\d{1,9})|([\w$.]*?)(?:\$async)?)(_dispatch|_encoding)_(\d{1,9})(?:_([\w$.]*))?$)");
    if (symbol.starts_with("_Z")
        || !(contains(symbol, "_dispatch_") || contains(symbol, "_encoding_")))
        return std::nullopt;
    Pattern::Groups groups = parts.find(symbol);
    if (groups.empty())
        return std::nullopt;
    groups.resize(7);
    DispatchName name{groups[1] + groups[3] + groups[4],
                      {groups[2].empty() ? 0 : std::stoull(groups[2]), std::stoull(groups[5])},
                      groups[6]};
    splitDescription(name);
    return name;
}

std::string demangled(const std::string &symbol)
{
    if (!symbol.starts_with("_Z") || symbol.size() > longestSymbol)
        return symbol;
    // libiberty is used because the C++ runtime's demangler cannot read _Float16, and its recursion
    // limit refuses real kernels.
    constexpr int options = DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT;
    std::string name;
    try {
        return cplus_demangle_v3_callback(symbol.c_str(), options, appendPiece, &name) != 0
                   ? name
                   : symbol;
    } catch (const std::length_error &) {
        return symbol;
    }
}

std::string stableKernelName(const std::string &symbol)
{
    // After a dot, a mangled name has only suffixes such as .intern.HASH.
    std::string name =
        demangled(symbol.starts_with("_Z") ? symbol.substr(0, symbol.find('.')) : symbol);
    // rocprof v2 reports the symbol of the kernel's descriptor, which ends in .kd.
    for (const std::string_view ending : {" (.kd)", ".kd"}) {
        if (name.ends_with(ending))
            name.erase(name.rfind(ending));
    }
    std::string stable;
    std::size_t wordStart = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == ':' && name[i + 1] == ':'
            && isUnstableNamespace(std::string_view(stable).substr(wordStart))) {
            stable.resize(wordStart);
            ++i;
            continue;
        }
        stable += name[i];
        if (!isLetter(name[i]) && !isDigit(name[i]) && name[i] != '_')
            wordStart = stable.size();
    }
    return stable;
}

std::string shortKernelName(const std::string &symbol)
{
    const std::optional<DispatchName> dispatch = parseDispatchName(symbol);
    if (!dispatch || dispatch->operation.empty())
        return withoutSignature(stableKernelName(symbol));
    return dispatch->operation + (dispatch->shape.empty() ? "" : "_") + dispatch->shape;
}

std::string genericKernelName(const std::string &symbol)
{
    if (const auto dispatch = parseDispatchName(symbol); dispatch && !dispatch->operation.empty())
        return dispatch->operation;
    const std::string name = shortKernelName(symbol);
    return name.substr(0, name.find('<', 1));
}

} // namespace benchtrail
