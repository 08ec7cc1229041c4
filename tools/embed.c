/* Build step: writes the C table behind base/embedded.h. Usage: embed OUT.c ROOT FILE... */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool write_bytes(FILE *out, int index, const char *path)
{
    FILE *in = fopen(path, "rb");
    if (!in) {
        perror(path);
        return false;
    }
    fprintf(out, "static const unsigned char file%d[] = {", index);
    for (int byte, count = 0; (byte = fgetc(in)) != EOF; count++)
        fprintf(out, "%s%d,", count % 24 ? "" : "\n", byte);
    fputs("0};\n", out);
    fclose(in);
    return true;
}

static const char *below_root(const char *path, const char *root)
{
    size_t length = strlen(root);
    if (strncmp(path, root, length) == 0)
        path += length;
    return path + strspn(path, "./");
}

int main(int argc, char **argv)
{
    FILE *out = argc > 3 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: embed OUT.c ROOT FILE...\n", stderr);
        return 1;
    }
    bool written = true;
    fputs("#include \"base/embedded.h\"\n", out);
    for (int i = 3; written && i < argc; i++)
        written = write_bytes(out, i, argv[i]);
    fputs("const EmbeddedFile embedded_files[] = {\n", out);
    for (int i = 3; i < argc; i++)
        fprintf(out, "{\"%s\", (const char *)file%d, sizeof file%d - 1},\n",
                below_root(argv[i], argv[2]), i, i);
    fprintf(out, "};\nconst size_t embedded_file_count = %d;\n", argc - 3);
    return fclose(out) == 0 && written ? 0 : 1;
}
