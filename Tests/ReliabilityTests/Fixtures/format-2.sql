-- A store of format 2. FormatSample.swift says what it holds and how it was written.

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA format_1;

CREATE COLLATION format_1.quire_finder (provider = icu, locale = 'und-u-kn-true');

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE format_1."Author" (
    quire_id bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    portrait bigint,
    teacher bigint,
    teacher_position bigint,
    favourite bigint
);

CREATE TABLE format_1."Author_shelf" (
    owner bigint NOT NULL,
    member bigint NOT NULL,
    "position" bigint
);

CREATE TABLE format_1."Portrait" (
    quire_id bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    sitter bigint
);

CREATE TABLE format_1."Topic" (
    quire_id bigint NOT NULL,
    name text COLLATE pg_catalog."C"
);

CREATE TABLE format_1."Topic_works" (
    owner bigint NOT NULL,
    member bigint NOT NULL,
    "position" bigint
);

CREATE TABLE format_1."Values" (
    quire_id bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    constant bigint,
    bool boolean,
    "int" bigint,
    int8 bigint,
    int16 bigint,
    int32 bigint,
    int64 bigint,
    uint numeric(20,0),
    uint8 bigint,
    uint16 bigint,
    uint32 bigint,
    uint64 numeric(20,0),
    double double precision,
    "float" double precision,
    "cgFloat" double precision,
    "decimal" numeric,
    text text COLLATE pg_catalog."C",
    date double precision,
    uuid uuid,
    url text COLLATE pg_catalog."C",
    data bytea,
    optional bigint,
    nested text COLLATE pg_catalog."C",
    colour text COLLATE pg_catalog."C",
    rank bigint,
    shape text COLLATE pg_catalog."C",
    address text COLLATE pg_catalog."C",
    list text COLLATE pg_catalog."C",
    set text COLLATE pg_catalog."C",
    "table" text COLLATE pg_catalog."C",
    external bytea,
    code bytea,
    name_composed text COLLATE pg_catalog."C",
    text_composed text COLLATE pg_catalog."C"
);

CREATE TABLE format_1."Work" (
    quire_id bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    author bigint,
    author_position bigint
);

CREATE TABLE format_1."Work_topics" (
    owner bigint NOT NULL,
    member bigint NOT NULL,
    "position" bigint
);

CREATE TABLE format_1.quire_changes (
    sequence bigint NOT NULL,
    origin text COLLATE pg_catalog."C",
    keys text COLLATE pg_catalog."C",
    "time" double precision,
    author text COLLATE pg_catalog."C",
    program text COLLATE pg_catalog."C",
    process text COLLATE pg_catalog."C"
);

CREATE SEQUENCE format_1.quire_counter_11cc72e3db49fec4
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_1d32b35baa3b676
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_57472465a23b41db
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_9ae6ef0237d899a0
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_afd96a5026e4555a
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_da3794175f736949
    START WITH 1048576
    INCREMENT BY 1048576
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE SEQUENCE format_1.quire_counter_e29d7bd2b4d240ac
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE format_1.quire_counters (
    name text NOT NULL COLLATE pg_catalog."C",
    last bigint NOT NULL
);

CREATE TABLE format_1.quire_receipts (
    session uuid NOT NULL,
    latest uuid NOT NULL,
    "time" timestamp with time zone NOT NULL
);

CREATE TABLE format_1.quire_store (
    format bigint,
    identifier text COLLATE pg_catalog."C",
    generation bigint,
    catalog text COLLATE pg_catalog."C"
);

ALTER TABLE ONLY format_1.quire_store REPLICA IDENTITY FULL;

COPY format_1."Author" (quire_id, name, portrait, teacher, teacher_position, favourite) FROM stdin;
3	Cy	\N	1	4194304	\N
1	Ada	2	\N	\N	\N
2	Ben	\N	1	5242880	1
\.

COPY format_1."Author_shelf" (owner, member, "position") FROM stdin;
2	2	6291456
2	1	7340032
\.

COPY format_1."Portrait" (quire_id, name, sitter) FROM stdin;
1	Oil	\N
2	Ink	1
\.

COPY format_1."Topic" (quire_id, name) FROM stdin;
1	Sea
2	Sky
\.

COPY format_1."Topic_works" (owner, member, "position") FROM stdin;
2	2	8388608
2	1	10485760
1	1	12582912
\.

COPY format_1."Values" (quire_id, name, constant, bool, "int", int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64, double, "float", "cgFloat", "decimal", text, date, uuid, url, data, optional, nested, colour, rank, shape, address, list, set, "table", external, code, name_composed, text_composed) FROM stdin;
1	low	1	f	-9223372036854775808	-128	-32768	-2147483648	-9223372036854775808	0	0	0	0	0	-0	-Infinity	5e-324	-1234567890123456789.0123456789		-63114076800	01234560-89ab-cdef-0123-456789abcdef	file:///a%20b	\\x	\N	\N	red	\N	{"point":{}}	{"key":"AQI=","since":0.25,"street":"1 Quay/Side","tags":["a","b"]}	[]	[]	{}	\N	\\x	\N	\N
2	café	2	t	42	8	16	32	64	9223372036854775808	8	16	32	9223372036854775807	0.1	0.10000000149011612	2	0.5	ab 'q' "q"	333333333.3333333	01234561-89ab-cdef-0123-456789abcdef	https://example.org/?q=1	\\x00	0	null	green	1	{"circle":{"radius":1.5}}	{"floor":1,"key":"AQI=","since":0.25,"street":"1 Quay/Side","tags":["a","b"]}	[2,1]	[1]	{"a":1}	\\x	\\x01	\N	\N
3	thé	3	t	9223372036854775807	127	32767	2147483647	9223372036854775807	18446744073709551615	255	65535	4294967295	18446744073709551615	NaN	3.4028234663852886e+38	Infinity	NaN	é 🦊	63113904000	01234562-89ab-cdef-0123-456789abcdef	page\nhttps://example.org/book/	\\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff	7	7	red	9	{"circle":{"radius":"Infinity"}}	{"floor":2,"key":"AQI=","since":0.25,"street":"1 Quay/Side","tags":["a","b"]}	[-0,0.1,"NaN"]	[100,2,30]	{"a":2,"z":1}	\\x0909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909090909	\\x0402	thé	é 🦊
\.

COPY format_1."Work" (quire_id, name, author, author_position) FROM stdin;
2	Second	1	2097152
1	First	1	3145728
\.

COPY format_1."Work_topics" (owner, member, "position") FROM stdin;
2	2	9437184
1	2	11534336
1	1	13631488
\.

COPY format_1.quire_changes (sequence, origin, keys, "time", author, program, process) FROM stdin;
1	9844BE00-A61A-41F9-81D2-B51635EFF4E6	\N	\N	\N	\N	\N
2	BF18257C-D684-4B99-BACE-E394A0A84D1E 1	[{"kind":"insert","entity":"Values","keys":"1 -2"}]	820402074.3115683	\N	StoreWorker	StoreWorker.22064
3	BF18257C-D684-4B99-BACE-E394A0A84D1E 2	[{"kind":"insert","entity":"Author","keys":"1 -3"},{"kind":"insert","entity":"Topic","keys":"1 -1"},{"kind":"insert","entity":"Portrait","keys":"1 -1"}]	820402074.314997	\N	StoreWorker	StoreWorker.22064
4	BF18257C-D684-4B99-BACE-E394A0A84D1E 3	[{"kind":"insert","entity":"Work","keys":"1"},{"kind":"update","entity":"Author","properties":[35],"keys":"1"},{"kind":"insert","entity":"Work","keys":"2"}]	820402074.31844	\N	StoreWorker	StoreWorker.22064
5	BF18257C-D684-4B99-BACE-E394A0A84D1E 4	[{"kind":"update","entity":"Author","properties":[35],"keys":"1"}]	820402074.3215687	\N	StoreWorker	StoreWorker.22064
6	BF18257C-D684-4B99-BACE-E394A0A84D1E 5	[{"kind":"update","entity":"Author","properties":[38],"keys":"1"},{"kind":"update","entity":"Author","properties":[37],"keys":"3"},{"kind":"update","entity":"Author","properties":[37],"keys":"2"}]	820402074.324139	\N	StoreWorker	StoreWorker.22064
7	BF18257C-D684-4B99-BACE-E394A0A84D1E 6	[{"kind":"update","entity":"Author","properties":[40],"keys":"2"}]	820402074.326923	\N	StoreWorker	StoreWorker.22064
8	BF18257C-D684-4B99-BACE-E394A0A84D1E 7	[{"kind":"update","entity":"Work","properties":[43],"keys":"2"},{"kind":"update","entity":"Topic","properties":[47],"keys":"2"}]	820402074.3294637	\N	StoreWorker	StoreWorker.22064
9	BF18257C-D684-4B99-BACE-E394A0A84D1E 8	[{"kind":"update","entity":"Work","properties":[43],"keys":"1"},{"kind":"update","entity":"Topic","properties":[47],"keys":"2"}]	820402074.3321127	\N	StoreWorker	StoreWorker.22064
10	BF18257C-D684-4B99-BACE-E394A0A84D1E 9	[{"kind":"update","entity":"Work","properties":[43],"keys":"1"},{"kind":"update","entity":"Topic","properties":[47],"keys":"1"}]	820402074.3338026	\N	StoreWorker	StoreWorker.22064
11	BF18257C-D684-4B99-BACE-E394A0A84D1E 10	[{"kind":"update","entity":"Author","properties":[36],"keys":"1"},{"kind":"update","entity":"Portrait","properties":[45],"keys":"2"}]	820402074.3363793	\N	StoreWorker	StoreWorker.22064
12	BF18257C-D684-4B99-BACE-E394A0A84D1E 11	[{"kind":"update","entity":"Author","properties":[39],"keys":"2"}]	820402074.3381504	\N	StoreWorker	StoreWorker.22064
13	BF18257C-D684-4B99-BACE-E394A0A84D1E 12	[{"kind":"delete","entity":"Author","keys":"4"}]	820402074.3413396	\N	StoreWorker	StoreWorker.22064
\.

COPY format_1.quire_counters (name, last) FROM stdin;
Author	0
Portrait	0
Topic	0
Values	0
Work	0
commit order	0
list positions	0
\.

COPY format_1.quire_receipts (session, latest, "time") FROM stdin;
a61793c5-9e52-452f-9a96-c3c4ed64bfbc	9eedbf7a-c425-4eef-a71b-9cf9e48961ae	2026-12-31 09:27:54.339456+00
\.

COPY format_1.quire_store (format, identifier, generation, catalog) FROM stdin;
2	F7B50603-BD3D-4075-9B83-75E763C61F6F	1	{"fingerprint":"eeec48271d7c6279","lastPropertyID":47,"lineage":{"builds":[{"signature":"b01646f5212ab4a9","version":[1,0,0]}],"currentBuild":0,"declarations":{"Author":[{"builds":[0],"entries":[{"id":34,"name":"name","need":"value","typeName":"String"},{"id":35,"name":"works"},{"id":36,"name":"portrait"},{"id":37,"name":"teacher"},{"id":38,"name":"pupils"},{"id":39,"name":"favourite"},{"id":40,"name":"shelf"}]}],"Portrait":[{"builds":[0],"entries":[{"id":44,"name":"name","need":"value","typeName":"String"},{"id":45,"name":"sitter"}]}],"Topic":[{"builds":[0],"entries":[{"id":46,"name":"name","need":"value","typeName":"String"},{"id":47,"name":"works"}]}],"Values":[{"builds":[0],"entries":[{"id":1,"name":"name","need":"value","typeName":"String"},{"id":2,"name":"constant","need":"value","typeName":"Int"},{"id":3,"name":"bool","need":"value","typeName":"Bool"},{"id":4,"name":"int","need":"value","typeName":"Int"},{"id":5,"name":"int8","need":"value","typeName":"Int8"},{"id":6,"name":"int16","need":"value","typeName":"Int16"},{"id":7,"name":"int32","need":"value","typeName":"Int32"},{"id":8,"name":"int64","need":"value","typeName":"Int64"},{"id":9,"name":"uint","need":"value","typeName":"UInt"},{"id":10,"name":"uint8","need":"value","typeName":"UInt8"},{"id":11,"name":"uint16","need":"value","typeName":"UInt16"},{"id":12,"name":"uint32","need":"value","typeName":"UInt32"},{"id":13,"name":"uint64","need":"value","typeName":"UInt64"},{"id":14,"name":"double","need":"value","typeName":"Double"},{"id":15,"name":"float","need":"value","typeName":"Float"},{"id":16,"name":"cgFloat","need":"value","typeName":"CGFloat"},{"id":17,"name":"decimal","need":"value","typeName":"Decimal"},{"id":18,"name":"text","need":"value","typeName":"String"},{"id":19,"name":"date","need":"value","typeName":"Date"},{"id":20,"name":"uuid","need":"value","typeName":"UUID"},{"id":21,"name":"url","need":"value","typeName":"URL"},{"id":22,"name":"data","need":"value","typeName":"Data"},{"id":23,"name":"optional","typeName":"Int"},{"id":24,"name":"nested","typeName":"Int"},{"id":25,"name":"colour","need":"value","typeName":"Colour"},{"id":26,"name":"rank","typeName":"Rank"},{"id":27,"name":"shape","need":"value","typeName":"Shape"},{"id":28,"name":"address","need":"value","typeName":"Address"},{"id":29,"name":"list","need":"value","typeName":"Array<Double>"},{"id":30,"name":"set","need":"value","typeName":"Set<Int>"},{"id":31,"name":"table","need":"value","typeName":"Dictionary<String, Int>"},{"id":32,"name":"external","typeName":"Data"},{"id":33,"name":"code","need":"value","typeName":"Code"}]}],"Work":[{"builds":[0],"entries":[{"id":41,"name":"name","need":"value","typeName":"String"},{"id":42,"name":"author","need":"owner"},{"id":43,"name":"topics"}]}]},"imported":[],"lastKeysBefore":{},"pastNames":{},"unplanned":[]},"tables":[{"entity":"Values","indexes":[{"definition":"\\"int8\\", \\"int16\\"","isUnique":true,"name":"Values_int8_int16_key","properties":[5,6]},{"definition":"(coalesce(\\"name_composed\\", \\"name\\"))","isUnique":true,"name":"Values_name_key","properties":[1]},{"definition":"(coalesce(\\"text_composed\\", \\"text\\"))","isUnique":false,"name":"Values_text_index","properties":[18]},{"definition":"\\"date\\", \\"double\\"","isUnique":false,"name":"Values_date_double_index","properties":[19,14]}],"name":"Values","properties":[{"attribute":{"column":"name","composedColumn":"name_composed","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":1,"name":"name"},{"attribute":{"column":"constant","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":2,"name":"constant"},{"attribute":{"column":"bool","filler":{"text":"false"},"isRequired":true,"type":"boolean"},"formerNames":[],"id":3,"name":"bool"},{"attribute":{"column":"int","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":4,"name":"int"},{"attribute":{"column":"int8","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":5,"name":"int8"},{"attribute":{"column":"int16","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":6,"name":"int16"},{"attribute":{"column":"int32","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":7,"name":"int32"},{"attribute":{"column":"int64","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":8,"name":"int64"},{"attribute":{"column":"uint","filler":{"text":"0"},"isRequired":true,"type":"unsigned"},"formerNames":[],"id":9,"name":"uint"},{"attribute":{"column":"uint8","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":10,"name":"uint8"},{"attribute":{"column":"uint16","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":11,"name":"uint16"},{"attribute":{"column":"uint32","filler":{"text":"0"},"isRequired":true,"type":"integer"},"formerNames":[],"id":12,"name":"uint32"},{"attribute":{"column":"uint64","filler":{"text":"0"},"isRequired":true,"type":"unsigned"},"formerNames":[],"id":13,"name":"uint64"},{"attribute":{"column":"double","filler":{"text":"0.0"},"isRequired":true,"type":"real"},"formerNames":[],"id":14,"name":"double"},{"attribute":{"column":"float","filler":{"text":"0.0"},"isRequired":true,"type":"real"},"formerNames":[],"id":15,"name":"float"},{"attribute":{"column":"cgFloat","filler":{"text":"0.0"},"isRequired":true,"type":"real"},"formerNames":[],"id":16,"name":"cgFloat"},{"attribute":{"column":"decimal","filler":{"text":"0"},"isRequired":true,"type":"decimal"},"formerNames":[],"id":17,"name":"decimal"},{"attribute":{"column":"text","composedColumn":"text_composed","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":18,"name":"text"},{"attribute":{"column":"date","filler":{"text":"0.0"},"isRequired":true,"type":"date"},"formerNames":[],"id":19,"name":"date"},{"attribute":{"column":"uuid","filler":{},"isRequired":true,"type":"uuid"},"formerNames":[],"id":20,"name":"uuid"},{"attribute":{"column":"url","isRequired":true,"type":"text"},"formerNames":[],"id":21,"name":"url"},{"attribute":{"column":"data","filler":{"text":""},"isRequired":true,"type":"blob"},"formerNames":[],"id":22,"name":"data"},{"attribute":{"column":"optional","isRequired":false,"type":"integer"},"formerNames":[],"id":23,"name":"optional"},{"attribute":{"column":"nested","isRequired":false,"type":"json"},"formerNames":[],"id":24,"name":"nested"},{"attribute":{"column":"colour","isRequired":true,"type":"text"},"formerNames":[],"id":25,"name":"colour"},{"attribute":{"column":"rank","isRequired":false,"type":"integer"},"formerNames":[],"id":26,"name":"rank"},{"attribute":{"column":"shape","isRequired":true,"type":"json"},"formerNames":[],"id":27,"name":"shape"},{"attribute":{"column":"address","isRequired":true,"type":"json"},"formerNames":[],"id":28,"name":"address"},{"attribute":{"column":"list","filler":{"text":"[]"},"isRequired":true,"type":"json"},"formerNames":[],"id":29,"name":"list"},{"attribute":{"column":"set","filler":{"text":"[]"},"isRequired":true,"type":"json"},"formerNames":[],"id":30,"name":"set"},{"attribute":{"column":"table","filler":{"text":"{}"},"isRequired":true,"type":"json"},"formerNames":[],"id":31,"name":"table"},{"attribute":{"column":"external","isRequired":false,"type":"blob"},"formerNames":[],"id":32,"name":"external"},{"attribute":{"column":"code","filler":{"text":""},"isRequired":true,"type":"blob"},"formerNames":[],"id":33,"name":"code"}]},{"entity":"Author","indexes":[{"definition":"\\"portrait\\"","isUnique":false,"name":"Author_portrait_index","properties":[36]},{"definition":"\\"teacher\\", \\"teacher_position\\"","isUnique":false,"name":"Author_teacher_index","properties":[37]},{"definition":"\\"favourite\\"","isUnique":false,"name":"Author_favourite_index","properties":[39]}],"name":"Author","properties":[{"attribute":{"column":"name","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":34,"name":"name"},{"formerNames":[],"id":35,"name":"works","relationship":{"destination":"Work","inverse":42,"isRequired":false,"storage":"inverseColumn"}},{"formerNames":[],"id":36,"name":"portrait","relationship":{"column":"portrait","destination":"Portrait","inverse":45,"isRequired":false,"storage":"column"}},{"formerNames":[],"id":37,"name":"teacher","relationship":{"column":"teacher","destination":"Author","inverse":38,"isRequired":false,"positionColumn":"teacher_position","storage":"column"}},{"formerNames":[],"id":38,"name":"pupils","relationship":{"destination":"Author","inverse":37,"isRequired":false,"storage":"inverseColumn"}},{"formerNames":[],"id":39,"name":"favourite","relationship":{"column":"favourite","destination":"Portrait","isRequired":false,"storage":"column"}},{"formerNames":[],"id":40,"name":"shelf","relationship":{"destination":"Topic","isRequired":false,"linkTable":"Author_shelf","storage":"linkTable"}}]},{"entity":"Work","indexes":[{"definition":"\\"author\\", \\"author_position\\"","isUnique":false,"name":"Work_author_index","properties":[42]}],"name":"Work","properties":[{"attribute":{"column":"name","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":41,"name":"name"},{"formerNames":[],"id":42,"name":"author","relationship":{"column":"author","destination":"Author","inverse":35,"isRequired":true,"positionColumn":"author_position","storage":"column"}},{"formerNames":[],"id":43,"name":"topics","relationship":{"destination":"Topic","inverse":47,"isRequired":false,"linkTable":"Work_topics","storage":"linkTable"}}]},{"entity":"Portrait","indexes":[{"definition":"\\"sitter\\"","isUnique":false,"name":"Portrait_sitter_index","properties":[45]}],"name":"Portrait","properties":[{"attribute":{"column":"name","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":44,"name":"name"},{"formerNames":[],"id":45,"name":"sitter","relationship":{"column":"sitter","destination":"Author","inverse":36,"isRequired":false,"storage":"column"}}]},{"entity":"Topic","indexes":[],"name":"Topic","properties":[{"attribute":{"column":"name","filler":{"text":""},"isRequired":true,"type":"text"},"formerNames":[],"id":46,"name":"name"},{"formerNames":[],"id":47,"name":"works","relationship":{"destination":"Work","inverse":43,"isRequired":false,"linkTable":"Topic_works","storage":"linkTable"}}]}],"version":[1,0,0]}
\.

SELECT pg_catalog.setval('format_1.quire_counter_11cc72e3db49fec4', 2, true);

SELECT pg_catalog.setval('format_1.quire_counter_1d32b35baa3b676', 4, true);

SELECT pg_catalog.setval('format_1.quire_counter_57472465a23b41db', 3, true);

SELECT pg_catalog.setval('format_1.quire_counter_9ae6ef0237d899a0', 2, true);

SELECT pg_catalog.setval('format_1.quire_counter_afd96a5026e4555a', 2, true);

SELECT pg_catalog.setval('format_1.quire_counter_da3794175f736949', 13631488, true);

SELECT pg_catalog.setval('format_1.quire_counter_e29d7bd2b4d240ac', 12, true);

ALTER TABLE ONLY format_1."Author"
    ADD CONSTRAINT "Author_pkey" PRIMARY KEY (quire_id);

ALTER TABLE ONLY format_1."Author_shelf"
    ADD CONSTRAINT "Author_shelf_pkey" PRIMARY KEY (owner, member);

ALTER TABLE ONLY format_1."Portrait"
    ADD CONSTRAINT "Portrait_pkey" PRIMARY KEY (quire_id);

ALTER TABLE ONLY format_1."Topic"
    ADD CONSTRAINT "Topic_pkey" PRIMARY KEY (quire_id);

ALTER TABLE ONLY format_1."Topic_works"
    ADD CONSTRAINT "Topic_works_pkey" PRIMARY KEY (owner, member);

ALTER TABLE ONLY format_1."Values"
    ADD CONSTRAINT "Values_pkey" PRIMARY KEY (quire_id);

ALTER TABLE ONLY format_1."Work"
    ADD CONSTRAINT "Work_pkey" PRIMARY KEY (quire_id);

ALTER TABLE ONLY format_1."Work_topics"
    ADD CONSTRAINT "Work_topics_pkey" PRIMARY KEY (owner, member);

ALTER TABLE ONLY format_1.quire_changes
    ADD CONSTRAINT quire_changes_pkey PRIMARY KEY (sequence);

ALTER TABLE ONLY format_1.quire_counters
    ADD CONSTRAINT quire_counters_pkey PRIMARY KEY (name);

ALTER TABLE ONLY format_1.quire_receipts
    ADD CONSTRAINT quire_receipts_pkey PRIMARY KEY (session);

CREATE INDEX "Author_favourite_index" ON format_1."Author" USING btree (favourite);

CREATE INDEX "Author_portrait_index" ON format_1."Author" USING btree (portrait);

CREATE INDEX "Author_shelf_member_index" ON format_1."Author_shelf" USING btree (member);

CREATE INDEX "Author_teacher_index" ON format_1."Author" USING btree (teacher, teacher_position);

CREATE INDEX "Portrait_sitter_index" ON format_1."Portrait" USING btree (sitter);

CREATE INDEX "Topic_works_member_index" ON format_1."Topic_works" USING btree (member);

CREATE INDEX "Values_date_double_index" ON format_1."Values" USING btree (date, double);

CREATE UNIQUE INDEX "Values_int8_int16_key" ON format_1."Values" USING btree (int8, int16);

CREATE UNIQUE INDEX "Values_name_key" ON format_1."Values" USING btree (COALESCE(name_composed, name));

CREATE INDEX "Values_text_index" ON format_1."Values" USING btree (COALESCE(text_composed, text));

CREATE INDEX "Work_author_index" ON format_1."Work" USING btree (author, author_position);

CREATE INDEX "Work_topics_member_index" ON format_1."Work_topics" USING btree (member);

ALTER TABLE ONLY format_1."Author"
    ADD CONSTRAINT "Author_favourite_fkey" FOREIGN KEY (favourite) REFERENCES format_1."Portrait"(quire_id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Author"
    ADD CONSTRAINT "Author_portrait_fkey" FOREIGN KEY (portrait) REFERENCES format_1."Portrait"(quire_id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Author_shelf"
    ADD CONSTRAINT "Author_shelf_member_fkey" FOREIGN KEY (member) REFERENCES format_1."Topic"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Author_shelf"
    ADD CONSTRAINT "Author_shelf_owner_fkey" FOREIGN KEY (owner) REFERENCES format_1."Author"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Author"
    ADD CONSTRAINT "Author_teacher_fkey" FOREIGN KEY (teacher) REFERENCES format_1."Author"(quire_id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Portrait"
    ADD CONSTRAINT "Portrait_sitter_fkey" FOREIGN KEY (sitter) REFERENCES format_1."Author"(quire_id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Topic_works"
    ADD CONSTRAINT "Topic_works_member_fkey" FOREIGN KEY (member) REFERENCES format_1."Work"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Topic_works"
    ADD CONSTRAINT "Topic_works_owner_fkey" FOREIGN KEY (owner) REFERENCES format_1."Topic"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Work"
    ADD CONSTRAINT "Work_author_fkey" FOREIGN KEY (author) REFERENCES format_1."Author"(quire_id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Work_topics"
    ADD CONSTRAINT "Work_topics_member_fkey" FOREIGN KEY (member) REFERENCES format_1."Topic"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY format_1."Work_topics"
    ADD CONSTRAINT "Work_topics_owner_fkey" FOREIGN KEY (owner) REFERENCES format_1."Work"(quire_id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

