#include "importers/text/JsonTags.h"

#include "model/base/Text.h"

namespace benchtrail {

void keepAsTags(const std::optional<Json> &object, std::initializer_list<const char *> keys,
                Tags &tags)
{
    if (!object || !object->is(JsonType::Object))
        return;
    for (const char *key : keys) {
        const std::optional<Json> value = object->find(key);
        if (value
            && (value->is(JsonType::String) || value->is(JsonType::Number)
                || value->is(JsonType::Boolean)))
            tags[key] = firstLine(value->spelling());
    }
}

} // namespace benchtrail
