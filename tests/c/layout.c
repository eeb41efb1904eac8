// The layout's exports, used well and badly.
#include <stddef.h>
#include <stdlib.h>

#include "check.h"

static int32_t create_with(tl_field second) {
    tl_field fields[2] = {{.size = sizeof(tl_field), .kind = TL_FIELD_F32, .count = 3}, second};
    tl_layout layout = {0};
    int32_t status = tl_layout_create(32, fields, 2, sizeof *fields, &layout);
    CHECK((status == TL_OK) == (layout.id != 0));
    CHECK_OK(tl_layout_destroy(layout));
    return status;
}

static void bad_fields_are_refused_by_index(void) {
    tl_field good, field;
    CHECK_OK(tl_field_init(&good, sizeof good));
    good.offset = 12;
    for (uint32_t kind = TL_FIELD_BYTES; kind <= TL_FIELD_PHASE_F64; kind++) {
        field = good, field.kind = kind;
        CHECK(create_with(field) == (kind == TL_FIELD_QUAT_F64 ? TL_ERROR_ARGUMENT : TL_OK));
    }
    good.kind = TL_FIELD_F32;
    field = good, field.flags = TL_FIELD_FLAG_VELOCITY | TL_FIELD_FLAG_HERMITE;
    CHECK_OK(create_with(field));
    field = good, field.kind = TL_FIELD_PHASE_F64 + 1;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "fields[1]: 20 is not a kind");
    field = good, field.offset = 8;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "fields[1]: overlaps fields[0]");
    field = good, field.offset = field.count = UINT32_MAX;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "the payload has 32");
    field = good, field.flags = 16;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "unknown bit");
    field = good, field.velocity_offset = 16;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "TL_FIELD_FLAG_VELOCITY");
    field = good, field.snap_distance = NAN;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "snap_distance");
    field = good, field.tolerance = NAN;
    CHECK_ERROR(create_with(field), TL_ERROR_ARGUMENT, "tolerance");
}

static void shorter_and_longer_fields_work(void) {
    const uint32_t sizes[] = {offsetof(tl_field, flags), sizeof(tl_field) + 16};
    for (int i = 0; i < 2; i++) {
        // On the heap, so that Valgrind sees any access past the end.
        char *fields = malloc(2 * sizes[i]);
        const uint32_t offset = 1;
        tl_layout layout;
        CHECK_OK(tl_field_init((tl_field *)fields, sizes[i]));
        memcpy(fields + sizes[i], fields, sizes[i]);
        memcpy(fields + sizes[i] + offsetof(tl_field, offset), &offset, sizeof offset);
        CHECK_OK(tl_layout_create(2, (tl_field *)fields, 2, sizes[i], &layout));
        CHECK_OK(tl_layout_destroy(layout));
        free(fields);
    }
}

static void bad_arguments_and_handles_are_refused(void) {
    tl_field field = {.count = 1};
    tl_layout layout;
    uint32_t size = 0;
    CHECK_ERROR(tl_layout_create(4, &field, 1, sizeof field, &layout), TL_ERROR_BUFFER, "size");
    field.size = sizeof field;
    CHECK_ERROR(tl_field_init(NULL, sizeof field), TL_ERROR_NULL, "field");
    CHECK_ERROR(tl_field_init(&field, 2), TL_ERROR_BUFFER, "field");
    CHECK_ERROR(tl_layout_create(4, NULL, 1, sizeof field, &layout), TL_ERROR_NULL, "fields");
    CHECK_ERROR(tl_layout_create(4, &field, 1, 4, &layout), TL_ERROR_BUFFER, "stride");
    CHECK_ERROR(tl_layout_create(4, &field, UINT32_MAX, 4, &layout), TL_ERROR_LIMIT, "field_count");
    CHECK_ERROR(tl_layout_create(UINT32_MAX, NULL, 0, 0, &layout), TL_ERROR_LIMIT, "payload_size");
    CHECK_ERROR(tl_layout_create(4, NULL, 0, 0, NULL), TL_ERROR_NULL, "layout");

    CHECK_OK(tl_layout_create(4, NULL, 0, 0, &layout));
    CHECK(tl_layout_get_payload_size(layout, &size) == TL_OK && size == 4);
    CHECK_ERROR(tl_layout_get_payload_size(layout, NULL), TL_ERROR_NULL, "payload_size");
    tl_stream stream;
    CHECK_OK(tl_stream_create(NULL, layout, &stream));
    CHECK_OK(tl_layout_destroy(layout));
    const tl_layout bad[] = {layout, {stream.id}, {UINT64_MAX}};
    for (int i = 0; i < 3; i++) {
        CHECK(tl_layout_get_payload_size(bad[i], &size) == TL_ERROR_HANDLE);
        CHECK(tl_layout_destroy(bad[i]) == TL_ERROR_HANDLE);
    }
    CHECK_OK(tl_stream_destroy(stream));
}

static void two_payloads_are_blended_but_not_across_a_teleport(void) {
    const tl_field field = {
        .size = sizeof(tl_field), .kind = TL_FIELD_F32, .count = 1, .snap_distance = 10};
    const float from = 0, near = 8, far = 100;
    float out = -1;
    tl_layout layout;
    CHECK_OK(tl_layout_create(4, &field, 1, sizeof field, &layout));
    CHECK(tl_layout_blend(layout, &from, &near, 0.25, 0, &out, 4) == TL_OK && out == 2);
    CHECK(tl_layout_blend(layout, &from, &far, 0.25, 0, &out, 4) == TL_OK && out == 100);
    CHECK_ERROR(tl_layout_blend(layout, &from, &near, 2, 0, &out, 4), TL_ERROR_ARGUMENT,
                "fraction");
    CHECK_ERROR(tl_layout_blend(layout, &out, &near, 0.5, 0, &out, 4), TL_ERROR_ARGUMENT,
                "overlaps");
    CHECK_ERROR(tl_layout_blend(layout, &from, &near, 0.5, 0, &out, 2), TL_ERROR_BUFFER, "payload");
    CHECK_OK(tl_layout_destroy(layout));
}

int main(void) {
    two_payloads_are_blended_but_not_across_a_teleport();
    bad_fields_are_refused_by_index();
    shorter_and_longer_fields_work();
    bad_arguments_and_handles_are_refused();
    return report();
}
