embedded_files += files('../LICENSE')
